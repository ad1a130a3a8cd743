"""The choices at the top of the advice pages. All are read from the query string."""

from typing import Any

import pandas as pd
from django import forms

from tutoring.access import Viewer
from tutoring.web.forms import LongSelect

LONGEST_QUIZ = 40
UNANSWERED = "That skill has no answers yet, so there is nothing to go on. Choose another."


def skill_choices(viewer: Viewer, names: pd.Series) -> dict[int, str]:
    """Those of the names that are skills of the course, by primary key."""
    ids = viewer.skill_ids
    return {ids[name]: name for name in sorted(names.unique(), key=str.casefold) if name in ids}


class SkillForm(forms.Form):
    skill = forms.TypedChoiceField(coerce=int, widget=LongSelect, required=False)

    def __init__(self, data: dict[str, Any], skills: dict[Any, str]) -> None:
        super().__init__(data)
        self.fields["skill"].error_messages["invalid_choice"] = UNANSWERED
        self.fields["skill"].choices = skills  # type: ignore[attr-defined]


class ClassForm(SkillForm):
    """A skill, and the whole class or one section."""

    skill = forms.TypedChoiceField(coerce=int, widget=LongSelect)
    section = forms.ChoiceField(required=False, widget=LongSelect)

    def __init__(self, data: dict[str, Any], skills: dict[Any, str], viewer: Viewer) -> None:
        super().__init__(data, skills)
        sections = sorted(set(viewer.people.section) - {""}, key=lambda name: (len(name), name))
        if sections:
            self.fields["section"].choices = {"": "All"} | {name: name for name in sections}  # type: ignore[attr-defined]
        else:
            del self.fields["section"]


class GroupsForm(ClassForm):
    size = forms.IntegerField(label="Students in a group", min_value=2, max_value=50)
    kind = forms.ChoiceField(label="Put together", choices={"like": "Like needs", "mixed": "Mixed, for peer tutoring"})


class QuizForm(forms.Form):
    skills = forms.TypedMultipleChoiceField(
        coerce=int,
        label="Skills to find out about",
        help_text="Choose none for all of them.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    length = forms.IntegerField(label="Number of questions", min_value=1, max_value=LONGEST_QUIZ, initial=10)
    others = forms.BooleanField(label="Allow questions from other skills, where they tell more", required=False)

    def __init__(self, data: Any, skills: dict[int, str]) -> None:
        super().__init__(data)
        self.fields["skills"].error_messages["invalid_choice"] = UNANSWERED
        self.fields["skills"].choices = skills  # type: ignore[attr-defined]
