"""The forms of a course and its members."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from tutoring.courses.lifecycle import time_zones
from tutoring.models import Course, Role, User
from tutoring.web.forms import LongSelect


class CourseForm(forms.Form):
    name = forms.CharField(max_length=200, help_text="Such as “Algebra 1, autumn”.")
    time_zone = forms.ChoiceField(
        widget=LongSelect,
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        help_text="Pages show times in this zone, and times in your files that name no zone are read in it.",
    )
    earlier = forms.ModelMultipleChoiceField(
        Course.objects.none(),
        label="Learn from earlier courses",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Their skills are copied here, and their answers show how those skills relate, so you have estimates "
        "from the first week. Their students never appear in this course.",
    )

    def __init__(self, *args: Any, choices: QuerySet[Course], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["earlier"].queryset = choices  # type: ignore[attr-defined]
        if not choices.exists():
            del self.fields["earlier"]


class DeleteCourseForm(forms.Form):
    name = forms.CharField(label="Type the course's name to confirm", widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, *args: Any, course: Course) -> None:
        super().__init__(*args)
        self.course = course

    def clean_name(self) -> str:
        if self.cleaned_data["name"].casefold().split() != self.course.name.casefold().split():
            raise forms.ValidationError("That is not this course's name. Nothing was deleted.")
        return self.cleaned_data["name"]


class AccountField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name} ({obj.username})" if obj.name else obj.username


class MemberForm(forms.Form):
    account = AccountField(
        User.objects.none(), empty_label="Choose…", help_text="Someone missing? An admin creates accounts."
    )
    role = forms.ChoiceField(
        choices=[
            (Role.INSTRUCTOR, "Instructor: sees names, and changes data, settings and members"),
            (Role.RESEARCHER, "Researcher: sees results under pseudonyms, and changes nothing"),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, course: Course) -> None:
        super().__init__(*args)
        others = User.objects.filter(is_active=True).exclude(memberships__course=course)
        self.fields["account"].queryset = others.order_by("name", "username")  # type: ignore[attr-defined]
