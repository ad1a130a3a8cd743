"""The forms of sections, students, skills and questions. Each hands its record to the rules."""

from typing import Any

from django import forms

from tutoring.models import Question, Section, Skill, Student, User
from tutoring.records import rules

CONSENT = {None: "Not recorded", True: "Given", False: "Opted out"}


class RecordForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field.widget, forms.Textarea):
                field.widget = forms.TextInput()
            elif isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                field.queryset = field.queryset.filter(course=self.instance.course).order_by("name")

    def store(self, user: User) -> Any:
        raise NotImplementedError


class SectionForm(RecordForm):
    class Meta:
        model = Section
        fields = ["name"]

    def store(self, user: User) -> Section:
        return rules.save_section(self.instance)


class StudentForm(RecordForm):
    class Meta:
        model = Student
        fields = ["code", "name", "section", "withdrawn", "consent"]
        widgets = {"consent": forms.RadioSelect(choices=[("" if k is None else k, v) for k, v in CONSENT.items()])}
        help_texts = {
            "withdrawn": "Class pages leave them out. Their answers still help to estimate the others.",
            "consent": "Researchers never get a student who opted out. "
            "If the course requires consent, they get only those who gave it.",
        }

    def store(self, user: User) -> Student:
        return rules.save_student(user, self.instance)


class SkillForm(RecordForm):
    class Meta:
        model = Skill
        fields = ["name", "unit"]
        help_texts = {
            "name": "After a renaming, files that use the old name still match. Earlier courses match by the new one."
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["unit"].widget.attrs["list"] = "units"

    def store(self, user: User) -> Skill:
        return rules.save_skill(self.instance)


class QuestionForm(RecordForm):
    class Meta:
        model = Question
        fields = ["name", "assessment", "skills", "excluded"]
        widgets = {"skills": forms.CheckboxSelectMultiple}
        help_texts = {
            "name": "As it stands in your files. After a renaming, files that use the old name still match.",
            "skills": "Tick every skill that the question tests.",
            "excluded": "Its answers are kept, and count again when you untick this.",
        }

    def store(self, user: User) -> Question:
        return rules.save_question(self.instance, self.cleaned_data["skills"])
