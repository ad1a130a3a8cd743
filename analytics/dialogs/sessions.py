"""The sessions of a course: all of them, or one student's, or those on one skill."""

from typing import Any

import pandas as pd
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse

from analytics.charts import ACCENT, PERCENT_AXIS, QUIET, Chart, name_axis
from analytics.columns import Links
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.dialogs.load import turns_file
from tutoring.web.downloads import csv_download
from tutoring.web.pages import page, teacher_view
from tutoring.web.tables import Column, Table

SCORE = Column("score", "Score", "percent")
FEATURES = [
    Column("match", "Match", "percent"),
    Column("verbosity", "Words", "count"),
    Column("hints", "Hints", "number"),
    Column("prompts", "Prompts", "number"),
    Column("published", "Published", "percent"),
]
COUNT = Column("sessions", "Sessions", "count")
LISTED = ["dialog", "student", "skill", "time", "phase", "score", *(column.key for column in FEATURES)]


class Filters(Links):
    """Addresses of this page for one student or one skill."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.page = reverse("dialogs", args=[viewer.course.pk])

    def student(self, handle: str) -> str:
        return f"{self.page}?student={handle}"

    def skill(self, name: str) -> str:
        return f"{self.page}?skill={self.skill_ids[name]}" if name in self.skill_ids else ""

    def pair(self, handle: str, skill: str) -> str:
        return f"{self.skill(skill)}&student={handle}" if skill in self.skill_ids else ""


@result_view("dialogs", "Dialog sessions")
def sessions(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    links, only = Filters(viewer), {}
    context: dict[str, Any] = {"summary": run.summary}
    if handle := request.GET.get("student"):
        person = viewer.student(handle)
        context["person"], only["student"] = person.to_dict(), person.name
    rows = run.table("sessions", LISTED, **only)
    if chosen := request.GET.get("skill"):
        name = next((name for name, pk in links.skill_ids.items() if str(pk) == chosen), None)
        if name is None:
            raise Http404("No such skill.")
        context["skill"], only["skill"] = {"pk": chosen, "name": name}, name
        rows = rows[rows.skill.isin([topic for topic in rows.skill.unique() if name in topic.split("~~")])]
    if only:
        levels = viewer.label(run.table("levels", **only)).sort_values("score", kind="stable")
        columns = [links.student_column(), links.skill_column(), SCORE, COUNT, *FEATURES]
        context["levels"] = Table("levels", "Moving averages", levels, columns, "No session has a score.", 15)
    else:
        students = viewer.label(run.table("students")).sort_values("score", kind="stable")
        columns = [links.student_column(), SCORE, COUNT, Column("pairs", "Skills", "count")]
        context["students"] = Table("students", "Students", students, columns, per_page=10)
        context["chart"] = _skills_chart(run.table("skills").sort_values("score"), links)
    context["sessions"] = _sessions_table(viewer, rows, links)
    return page(request, "dialogs/sessions.html", context)


@teacher_view
def turns(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    return csv_download(request, turns_file(viewer.course), "turns")


def _sessions_table(viewer: Viewer, rows: pd.DataFrame, links: Filters) -> Table:
    rows = viewer.label(rows).sort_values("time", ascending=False, kind="stable")
    rows["skill"] = rows.skill.str.replace("~~", " and ")
    columns = [
        links.student_column(),
        links.skill_column(),
        *([Column("time", "Day", "date")] if rows.time.notna().any() else []),
        *([Column("phase", "Phase")] if (rows.phase != "").any() else []),
        SCORE,
        *(Column(each.key, each.title, "count") if each.style == "number" else each for each in FEATURES),
        *([Column("", "Transcript", template="dialogs/_read.html")] if viewer.teaches else []),
    ]
    return Table("sessions", "Sessions", rows, columns, "There are no such sessions.", 25)


def _skills_chart(skills: pd.DataFrame, links: Filters) -> Chart | None:
    if skills.empty:
        return None
    traces = [
        {
            "name": name,
            "x": skills[key],
            "y": skills.skill,
            "mode": "markers",
            "marker": {"size": 11, "symbol": symbol, "color": colour},
            "hovertemplate": f"%{{y}}<br>{name} %{{x:.0%}}<extra></extra>",
            "links": [links.skill(skill) for skill in skills.skill],
        }
        for key, name, symbol, colour in (
            ("score", "Score", "circle", ACCENT),
            ("published", "Published score", "diamond-open", QUIET),
        )
    ]
    low, high = skills.iloc[0], skills.iloc[-1]
    reading = f"The class averages {low.score:.0%} in {low.skill}"
    reading += f", its lowest, and {high.score:.0%} in {high.skill}, its highest." if len(skills) > 1 else "."
    columns = [links.skill_column(), SCORE, COUNT, Column("pairs", "Students", "count"), *FEATURES]
    layout = {"xaxis": PERCENT_AXIS, "yaxis": name_axis(list(skills.skill), 28, autorange="reversed")}
    table = Table("skills", "Skills", skills, columns)
    return Chart("skills", "By skill", reading, traces, table, layout, 110 + 26 * len(skills))
