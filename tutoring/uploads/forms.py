"""The form on which a user corrects how a file is read, and answers what its reader asked."""

from typing import Any

from django import forms
from django.http import QueryDict

from tutoring.courses.lifecycle import time_zones
from tutoring.formats.options import FIELDS
from tutoring.formats.recognition import FORMATS
from tutoring.formats.text import tidy_name
from tutoring.models import Upload
from tutoring.uploads.kinds import KINDS
from tutoring.uploads.overlap import ATTEMPTS, SAME

ANOTHER_QUIZ, NO_COLUMN = "quiz", "~~"
OVERLAPS = {
    SAME: "The same work, exported again. Changed scores replace the old ones.",
    ATTEMPTS: "New attempts at the same questions. Old and new scores both count.",
    ANOTHER_QUIZ: "Another quiz that numbers its questions alike. Give its name below.",
}
DATE_ORDERS = {"day-first": "Day first: 03/04 is 3 April", "month-first": "Month first: 03/04 is 4 March"}
SAME_NAMES = {"students": "Different students", "attempts": "Attempts by one student"}
COLUMN_TITLES = {"max": "Maximum score", "assessment": "Quiz", "name": "Student's name", "seconds": "Seconds spent"}
# The choices that a new value of each of these makes void.
RESETS = {
    "sheet": ("format", "columns", "maxima", "skill_model", "assessment", "overlap"),
    "format": ("columns", "maxima"),
}
# Django takes 1,000 fields in a request.
MOST_MAXIMA = 500


class ChoicesForm(forms.Form):
    """It has the fields that suit the upload's preview. Choices that it has no field for are kept."""

    def __init__(self, upload: Upload, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.upload, self.reading = upload, upload.preview.get("reading", {})
        self.asked = "overlap" if upload.preview.get("doubt") else upload.preview.get("option", "")
        self.initial = {**upload.choices, "kind": upload.kind}
        if upload.preview.get("repeated"):
            self.initial.pop("overlap", None)
        self._select("kind", "The file holds", {kind.name: kind.title for kind in KINDS.values()}, "Find out")
        self._offered("sheet", "Sheet", self.reading.get("sheets", []))
        if upload.kind == "answers":
            self._for_answers()
        elif self.asked == "assessment":
            self._offered("assessment", "Quiz", [])
        if upload.kind not in ("skill_map", "roster"):
            self._select("date_order", "Dates such as 03/04/2026", DATE_ORDERS, "Find out from the file")
            zones = {zone: zone for zone in time_zones()}
            self._select("time_zone", "Time zone of times that name none", zones, f"{upload.course.time_zone} (course)")
            self.fields["maximum"] = forms.FloatField(
                label="Maximum score, where the file gives none", required=False, min_value=1e-9
            )

    def _for_answers(self) -> None:
        reading = self.reading
        self._select("format", "Format", {form.name: form.title for form in FORMATS.values()}, "Find out")
        self._offered("skill_model", "Skill model", reading.get("skill_models", []))
        if self.asked == "overlap" or reading.get("overlaps") or self.initial.get("overlap"):
            self.fields["overlap"] = forms.ChoiceField(
                label="What does this file hold?", choices=OVERLAPS, widget=forms.RadioSelect, required=False
            )
        self.fields["assessment"] = forms.CharField(
            label="Name of the quiz",
            required=False,
            max_length=200,
            help_text="Researchers see this name, so it is not taken from the file's.",
        )
        self.fields["assessment"].widget.attrs["placeholder"] = reading.get("assessment", "")
        if self.asked == "same_names" or "same_names" in self.initial:
            self._select("same_names", "Rows with the same name are", SAME_NAMES, "Choose")
        if reading.get("has_dashes"):
            self.fields["dash_is_wrong"] = forms.BooleanField(label="Count a dash as a wrong answer", required=False)
        if reading.get("format") == "assistments":
            self.fields["skip_scaffolds"] = forms.BooleanField(label="Leave out scaffolding steps", required=False)

        headers = {header: header for header in reading.get("headers", ())}
        for field in FIELDS if headers else ():
            found, chosen = reading.get("columns", {}).get(field), self.initial.get("columns", {})
            title, default = COLUMN_TITLES.get(field, field.title()), f"{found} (found)" if found else "Find out"
            self._select(f"column-{field}", title, headers | {NO_COLUMN: "No column"}, default)
            self.initial[f"column-{field}"] = (chosen[field] or NO_COLUMN) if field in chosen else ""

        stated, chosen = reading.get("maxima", {}), self.initial.get("maxima", {})
        unknown = self.upload.preview["offered"] if self.asked == "maximum" else []
        self.questions = list(dict.fromkeys([*unknown, *stated, *chosen]))[:MOST_MAXIMA]
        for number, question in enumerate(self.questions):
            entry = self.fields[f"max-{number}"] = forms.FloatField(label=question, required=False, min_value=0)
            entry.widget.attrs["placeholder"] = f"{stated[question]:g}" if question in stated else ""
            self.initial[f"max-{number}"] = chosen.get(question)

    def _select(self, name: str, label: str, choices: dict[str, str], default: str) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices={"": default} | choices, required=False)

    def _offered(self, name: str, label: str, found: list[str]) -> None:
        values = self.upload.preview["offered"] if self.asked == name else found
        if len(values) > 1 or self.asked == name:
            taken = self.reading.get(name)
            self._select(name, label, {value: value for value in values}, f"{taken} (found)" if taken else "Choose")

    def groups(self) -> dict[str, list[forms.BoundField]]:
        """The fields that answer the reader's question, and the rest by topic."""
        asking = {"overlap": ("overlap", "assessment")}.get(self.asked, (self.asked,))
        if not self.asked and self.reading.get("file_key"):
            asking = ("assessment",)
        groups: dict[str, list[forms.BoundField]] = {"asked": [], "general": [], "column": [], "max": []}
        for field in self:
            topic = field.name.partition("-")[0] if "-" in field.name else "general"
            groups["asked" if field.name in asking else topic].append(field)
        return groups

    def clean(self) -> None:
        name = tidy_name(self.cleaned_data.get("assessment", ""))
        if self.cleaned_data.get("overlap") == ANOTHER_QUIZ and name in ("", self.reading.get("assessment")):
            self.add_error("assessment", "Give this quiz a name of its own.")

    def apply(self) -> None:
        """Put what the user changed into the upload, which is not saved."""
        upload, changed = self.upload, {name: self.cleaned_data[name] for name in self.changed_data}
        if "kind" in changed:
            upload.kind, upload.choices, upload.preview = changed["kind"], {}, {}
            return
        void = {name for cause, names in RESETS.items() if cause in changed for name in names}
        choices = {name: value for name, value in upload.choices.items() if name not in void}
        for name, value in changed.items():
            topic, _, part = name.partition("-")
            if topic == "column":
                _put(choices.setdefault("columns", {}), part, value, "" if value == NO_COLUMN else value)
            elif topic == "max":
                _put(choices.setdefault("maxima", {}), self.questions[int(part)], value, value)
            else:
                _put(choices, name, "" if (name, value) == ("overlap", ANOTHER_QUIZ) else value, value)
        if "overlap" in changed:
            upload.preview.pop("repeated", None)
        if self.asked == "sheet":
            upload.kind = ""  # It is for the chosen sheet to say.
        upload.choices = choices


def _put(choices: dict[str, Any], name: str, typed: Any, value: Any) -> None:
    """An empty field hands the choice back to the reader."""
    if typed in (None, ""):
        choices.pop(name, None)
    else:
        choices[name] = value
