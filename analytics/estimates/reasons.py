"""Why an estimate is what it is."""

import numpy as np
import pandas as pd
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from analytics.bands import BANDS, HELP, MASTERED
from analytics.charts import ACCENT, LINE, Chart, name_axis
from analytics.columns import Links
from analytics.estimates.timeline import timeline
from analytics.methods.estimators.base import NAMED_SOURCES
from analytics.models import Run
from analytics.runs.pages import result_view
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.answers.load import student_answers
from tutoring.models import Skill
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table


@result_view("estimates", "Why this estimate")
def why(request: HttpRequest, viewer: Viewer, run: Run, handle: str, pk: int) -> HttpResponse:
    person, skill = viewer.student(handle), get_object_or_404(viewer.course.skills, pk=pk)
    context = {"person": person.to_dict(), "skill": skill}
    if len(cells := run.table("estimates", student=person.name, skill=skill.name)):
        cell = cells.iloc[0]
        context |= {
            "cell": cell.to_dict(),
            "chart": parts_chart(parts_of(cell), Links(viewer), handle),
            "timeline": timeline(viewer, run, person, skill.name),
            "answers": answers_table(viewer, person, skill),
            "sessions": scored_sessions(viewer, person, skill),
        }
    return page(request, "estimates/why.html", context)


def answers_table(viewer: Viewer, person: pd.Series, skill: Skill) -> Table:
    student = viewer.course.students.get(pk=person.name)
    rows = student_answers(student, question__skills=skill, question__excluded=False)[::-1]
    columns = [Column("question", "Question"), Column("score", "Score", "percent")]
    columns += [Column("time", "When", "time")] * int(rows.time.notna().any())
    return Table("answers", "Their answers in this skill", rows, columns, per_page=10)


def scored_sessions(viewer: Viewer, person: pd.Series, skill: Skill) -> int:
    run = filled_run(viewer, "dialogs")
    return int(run.table("levels", ["sessions"], student=person.name, skill=skill.name).sessions.sum()) if run else 0


def parts_of(cell: pd.Series) -> pd.DataFrame:
    """`part`, the `skill` that it comes from if any, and whole `points`, which add up to the estimate as shown."""
    ranks = [f"related_{rank + 1}" for rank in range(NAMED_SOURCES)]
    named = [(cell[f"{rank}_skill"], cell[rank]) for rank in ranks if abs(cell[rank]) >= 0.005]
    rest = cell.related - sum(share for _, share in named)
    parts = [
        ("A typical student", "", cell.typical),
        ("Own answers in this skill", "", cell.own),
        *([("Dialogs in this skill", "", cell.dialogs)] if cell.dialogs else []),
        ("Overall performance", "", cell.overall),
        *((f"Related: {skill}", skill, share) for skill, share in named),
        ("Other related skills" if named else "Related skills", "", rest),
    ]
    frame = pd.DataFrame(parts, columns=["part", "skill", "share"])
    return frame.assign(points=_whole(100 * frame.share.to_numpy(), round(100 * cell.estimate)))


def _whole(values: np.ndarray, total: int) -> np.ndarray:
    """Round so that the sum is `total`, moving the values that lose least by it."""
    whole = np.rint(values).astype(int)
    missing = total - whole.sum()
    whole[np.argsort(np.sign(missing) * (whole - values), kind="stable")[: abs(missing)]] += np.sign(missing)
    return whole


def parts_chart(parts: pd.DataFrame, links: Links, handle: str) -> Chart:
    start, total, changes = parts.points.iloc[0], parts.points.sum(), parts.iloc[1:]
    rows = pd.concat([parts, pd.DataFrame({"part": ["The estimate"], "skill": [""], "points": [total]})])
    trace = {
        "type": "waterfall",
        "orientation": "h",
        "y": rows.part,
        "x": rows.points,
        "measure": ["absolute", *["relative"] * len(changes), "total"],
        "text": [f"{start}%", *(f"{points:+d}" if points else "0" for points in changes.points), f"{total}%"],
        "textposition": "outside",
        "cliponaxis": False,
        "increasing": {"marker": {"color": BANDS[MASTERED].colour}},
        "decreasing": {"marker": {"color": BANDS[HELP].colour}},
        "totals": {"marker": {"color": ACCENT}},
        "connector": {"line": {"color": LINE}},
        "hoverinfo": "none",
        "links": [links.cell(handle, skill) for skill in rows.skill],
    }
    largest = changes.loc[changes.points.abs().idxmax()]
    reading = f"A typical student is at {start}%. " + (
        f"The largest change is {largest.points:+d} points, from “{largest.part}”."
        if largest.points
        else "Nothing that this student has done moves the estimate from there."
    )
    columns = [
        Column("part", "Part", link=lambda row: links.cell(handle, row["skill"])),
        Column("points", "Points", "count"),
    ]
    reach = parts.points.cumsum()
    layout = {
        "xaxis": {"range": [min(0, reach.min()), max(100, reach.max())], "ticksuffix": "%"},
        "yaxis": name_axis(list(rows.part), 40, autorange="reversed"),
        "margin": {"r": 40},
    }
    table = Table("parts", "The parts of the estimate", rows, columns, searchable=False)
    return Chart("parts", "Why this estimate", reading, [trace], table, layout, 50 + 34 * len(rows))
