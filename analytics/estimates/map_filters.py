"""Which students and skills the skill map shows, and in what order."""

from typing import Any

import pandas as pd
from django import forms
from django.http import QueryDict

from analytics.estimates.history import moments_of
from analytics.models import Run
from analytics.pathways.order import consensus_order
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.people import distinct_names, natural_key
from tutoring.web.forms import LongSelect
from tutoring.web.tables import contains

# A roster column with more values than this is an identifier, not a group.
MOST_GROUPS = 20
BY_LEVEL = (("weakest", "Weakest first"), ("strongest", "Strongest first"))
CONSENSUS = "consensus"


def _choice(label: str, *choices: tuple[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=LongSelect)


class MapFilters(forms.Form):
    """A value that is not on offer counts as not given. A filter with nothing to choose from is not shown."""

    search = forms.CharField(label="Student or skill", required=False, widget=forms.SearchInput)
    section = _choice("Section", ("", "All"))
    group = _choice("Group", ("", "Everyone"))
    unit = _choice("Unit", ("", "All"))
    as_of = _choice("As of", ("", "Now"))
    students = _choice("Students", ("", "By name"), *BY_LEVEL)
    skills = _choice("Skills")
    view = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict, viewer: Viewer, run: Run) -> None:
        super().__init__(query)
        self.viewer, self.run, self.history = viewer, run, filled_run(viewer, "history")
        rows = list(viewer.course.skills.order_by("pk").values_list("name", "unit"))
        self.curriculum = pd.DataFrame(rows, columns=["skill", "unit"], dtype=str)
        self.groups = _groups(viewer)
        self._offer("section", distinct_names(viewer.people.section))
        self._offer("group", list(self.groups))
        self._offer("unit", distinct_names(self.curriculum.unit))
        self.order = consensus_order(viewer, query.get("section", ""))
        usual = ("", "By unit" if "unit" in self.fields else "By name")
        self.fields["skills"] = _choice("Skills", usual, *[(CONSENSUS, "Class order")] * bool(self.order), *BY_LEVEL)
        self._offer("as_of", moments_of(self.history)[::-1])
        self.full_clean()
        self.errors.clear()

    def _offer(self, name: str, values: list[str]) -> None:
        field: Any = self.fields[name]
        field.choices = [*field.choices, *zip(values, values, strict=True)]
        if not values:
            del self.fields[name]

    def chosen(self, name: str) -> str:
        return self.cleaned_data.get(name, "")

    def cells(self, columns: list[str], **equal: Any) -> pd.DataFrame:
        """Estimates at the chosen moment."""
        if self.history and self.chosen("as_of"):
            moment = moments_of(self.history).index(self.chosen("as_of"))
            return self.history.table("history", columns, moment=moment, **equal)
        return self.run.table("estimates", columns, **equal)

    def selection(self) -> tuple[pd.DataFrame, list[str]]:
        """Rows of `viewer.people`, and names of skills, both in order."""
        people, skills = self.viewer.people, self.curriculum
        group = self.chosen("group")
        people = people[people.index.isin(self.groups[group]) if group else ~people.withdrawn]
        if self.chosen("section"):
            people = people[people.section == self.chosen("section")]
        if self.chosen("unit"):
            skills = skills[skills.unit == self.chosen("unit")]
        if words := self.chosen("search"):
            found, about = contains(people.label, words) | contains(people.code, words), contains(skills.skill, words)
            people, skills = (people, skills[about]) if about.any() and not found.any() else (people[found], skills)
        return self._ordered(people, skills)

    def _ordered(self, people: pd.DataFrame, skills: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        # Units come from a skill map, which gives the skills an order. Without one, they go by name.
        skills = skills if (skills.unit != "").any() else skills.sort_values("skill", key=natural_key)
        names = skills.skill.iloc[pd.factorize(skills.unit)[0].argsort(kind="stable")]
        by_students, by_skills = self.chosen("students"), self.chosen("skills")
        if by_skills == CONSENSUS:
            places = {name: place for place, name in enumerate(self.order)}
            names, by_skills = names.iloc[names.map(places).fillna(len(places)).argsort(kind="stable")], ""
        if by_students or by_skills:
            cells = self.cells(["student", "skill", "estimate"])
            cells = cells[cells.student.isin(people.index) & cells.skill.isin(names)]
        if by_students:
            level = cells.groupby("student").estimate.mean().reindex(people.index)
            people = people.loc[level.sort_values(ascending=by_students == "weakest", kind="stable").index]
        if by_skills:
            level = cells.groupby("skill", observed=True).estimate.mean().reindex(names)
            names = level.sort_values(ascending=by_skills == "weakest", kind="stable").index
        return people, list(names)


def _groups(viewer: Viewer) -> dict[str, list[int]]:
    """The withdrawn students and, for instructors, the students with each value of each further roster column."""
    columns: dict[str, dict[str, list[int]]] = {}
    enrolled = viewer.course.students.filter(withdrawn=False).exclude(attributes={})
    for pk, attributes in enrolled.values_list("pk", "attributes") if viewer.teaches else ():
        for column, value in attributes.items():
            columns.setdefault(column, {}).setdefault(f"{column}: {value}", []).append(pk)
    groups = {name: pks for values in columns.values() if len(values) <= MOST_GROUPS for name, pks in values.items()}
    withdrawn = list(viewer.people.index[viewer.people.withdrawn])
    return dict(sorted(groups.items())) | ({"Withdrawn students": withdrawn} if withdrawn else {})
