"""The forms for a material and for one use of it."""

from datetime import datetime
from typing import Any

from django import forms

from tutoring.access import Viewer
from tutoring.models.materials import Material


class MaterialForm(forms.ModelForm):
    class Meta:
        model = Material
        fields = ["title", "kind", "link", "skills"]
        labels = {"skills": "Skills that it teaches"}
        widgets = dict.fromkeys(fields, forms.TextInput) | {"skills": forms.CheckboxSelectMultiple}

    def __init__(self, data: Any, instance: Material, initial: dict[str, Any]) -> None:
        super().__init__(data, instance=instance, initial=initial)
        self.fields["skills"].queryset = instance.course.skills.order_by("name")  # type: ignore[attr-defined]


class UseForm(forms.Form):
    student = forms.CharField(
        help_text="Start typing a name, or give the student's ID.", widget=forms.TextInput({"list": "students"})
    )
    time = forms.DateTimeField(
        help_text="In the course's time zone.",
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def __init__(self, viewer: Viewer, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.people = viewer.people

    def clean_student(self) -> int:
        typed = self.cleaned_data["student"]
        for column in (self.people.label, self.people.code):
            if (column == typed).any():
                return int(column.index[column == typed][0])
        raise forms.ValidationError("The course has no student with this name or ID.")

    def clean_time(self) -> datetime:
        """The form shows no seconds, so a time that was left alone keeps its own."""
        time, shown = self.cleaned_data["time"], self.initial["time"]
        return shown if time == shown.replace(second=0, microsecond=0) else time
