"""Dialog scores on the student and skill pages."""

from typing import Any

import pandas as pd

from analytics.dialogs.sessions import COUNT, SCORE, Filters
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.models import Skill
from tutoring.web.pages import Panel
from tutoring.web.tables import Column, Table


def student_dialogs(viewer: Viewer, person: pd.Series) -> Panel:
    links = Filters(viewer)
    skill = Column("skill", "Skill", link=lambda row: links.pair(row["handle"], row["skill"]))
    return _panel(viewer, skill, links.student(person.handle), student=person.name)


def skill_dialogs(viewer: Viewer, skill: Skill) -> Panel:
    links = Filters(viewer)
    student = Column("student", "Student", link=lambda row: links.pair(row["handle"], skill.name))
    return _panel(viewer, student, f"{links.page}?skill={skill.pk}", skill=skill.name)


def _panel(viewer: Viewer, first: Column, more: str, **only: Any) -> Panel:
    run = filled_run(viewer, "dialogs")
    if run is None or (levels := run.table("levels", **only)).empty:
        return None
    rows = viewer.label(levels).sort_values("score", kind="stable")
    columns = [first, SCORE, COUNT, Column("match", "Match", "percent"), Column("hints", "Hints", "number")]
    return "dialogs/_panel.html", {"table": Table("dialogs", "Dialogs", rows, columns, per_page=10), "more": more}


STUDENT_PANELS = [student_dialogs]
SKILL_PANELS = [skill_dialogs]
