"""Choosing a student and a question by typing, since a course may have too many for a menu."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from tutoring.formats.text import tidy_name
from tutoring.models import Course, Question, Student
from tutoring.web.percent import PercentField


def _typed(suggestions: str) -> forms.TextInput:
    return forms.TextInput({"list": suggestions, "autocomplete": "off"})


class AnswerFilter(forms.Form):
    student = forms.CharField(label="Student's ID or name", required=False, widget=_typed("students"))
    question = forms.CharField(required=False, widget=_typed("questions"))

    def __init__(self, *args: Any, course: Course, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.course = course

    def clean_student(self) -> Student | None:
        return self._one("student", self.course.students, "code", "code__iexact", "name__iexact")

    def clean_question(self) -> Question | None:
        return self._one("question", self.course.questions, "name", "name__iexact")

    def _one(self, kind: str, rows: Any, *lookups: str) -> Any:
        if not (text := tidy_name(self.cleaned_data[kind])):
            return None
        for lookup in lookups:
            match list(rows.filter(**{lookup: text})[:2]):
                case [found]:
                    return found
                case [_, _]:
                    raise forms.ValidationError(f"More than one {kind} matches. Choose one of the suggestions.")
        raise forms.ValidationError(f"The course has no such {kind}.")


class AnswerForm(AnswerFilter):
    score = PercentField(label="Score (%)", help_text="100 for right, 0 for wrong, or anything between.")
    time = forms.DateTimeField(
        required=False, widget=forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["student"].required = self.fields["question"].required = True
        self.fields["time"].help_text = f"Optional. In the course's time zone, {self.course.time_zone}."

    def full_clean(self) -> None:
        """A time that was not touched stands, even in the hour that comes twice when the clocks go back."""
        if stored := self.initial.get("time"):
            with suppress(ValueError):
                shown = timezone.make_naive(stored).replace(microsecond=0)
                self.fields["time"].disabled = parse_datetime(self.data.get("time", "")) == shown
        super().full_clean()
        self.fields["time"].disabled = False
