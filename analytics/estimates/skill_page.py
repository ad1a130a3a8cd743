"""One skill."""

import numpy as np
import pandas as pd
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from analytics.bands import BANDS, with_bands
from analytics.charts import ACCENT, PERCENT_AXIS, Chart
from analytics.columns import Links, estimate_column
from analytics.estimates.analysis import CELL
from analytics.estimates.transfer import predictors_chart
from analytics.models import Run
from analytics.panels import SKILL_PANELS
from analytics.runs.pages import result_view
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

BIN = 5


@result_view("estimates", "Skill")
def skill(request: HttpRequest, viewer: Viewer, run: Run, pk: int) -> HttpResponse:
    skill, links = get_object_or_404(viewer.course.skills, pk=pk), Links(viewer)
    cells = run.table("by_skill", CELL, skill=skill.name).join(viewer.people[["section", "withdrawn"]], on="student")
    cells = viewer.label(cells)
    cells = with_bands(viewer.course, cells[~cells.withdrawn.astype(bool)]).sort_values("estimate", kind="stable")
    context = {"skill": skill, "panels": [panel for make in SKILL_PANELS if (panel := make(viewer, skill))]}
    if len(cells):
        columns = [
            Column("student", "Student", link=lambda row: links.cell(row["handle"], skill.name)),
            estimate_column(),
            Column("answers", "Answers", "count", also=("band", "section")),
        ]
        history = filled_run(viewer, "history")
        context |= {
            "average": cells.estimate.mean(),
            "tested": int((cells.answers > 0).sum()),
            "size": len(cells),
            "counts": [(band, (cells.band == band.title).sum()) for band in BANDS],
            "students": Table("students", "Students", cells, columns, per_page=30),
            "spread": spread_chart(cells),
            "predictors": predictors_chart(links, run.table("transfer", target=skill.name)),
            "curve": curve_chart(history.table("curves", skill=skill.name)) if history else None,
        }
    return page(request, "estimates/skill.html", context)


def spread_chart(cells: pd.DataFrame) -> Chart:
    place = np.minimum(np.rint(100 * cells.estimate.to_numpy()) // BIN, 100 // BIN - 1).astype(int)
    starts = np.arange(0, 100, BIN)
    counts = pd.DataFrame(
        {band.key: np.bincount(place[cells.band == band.title], minlength=len(starts)) for band in BANDS}
    ).assign(estimate=[f"{start} to {start + BIN - (start + BIN < 100)}%" for start in starts])
    traces = [
        {
            "type": "bar",
            "name": band.title,
            "x": (starts + BIN / 2) / 100,
            "y": counts[band.key],
            "text": counts.estimate,
            "textposition": "none",
            "marker": {"color": band.colour},
            "hovertemplate": "%{text}<br>%{fullData.name}: %{y}<extra></extra>",
        }
        for band in BANDS
    ]
    columns = [Column("estimate", "Estimate"), *(Column(band.key, band.title, "count") for band in BANDS)]
    lower, upper = cells.estimate.quantile([0.25, 0.75])
    layout = {
        "barmode": "stack",
        "bargap": 0.08,
        "legend": {"traceorder": "normal"},
        "xaxis": PERCENT_AXIS | {"title": {"text": "Estimate"}},
        "yaxis": {"title": {"text": "Students"}, "tickformat": ",d"} | ({"dtick": 1} if len(cells) < 30 else {}),
    }
    reading = f"The middle half of the class lies between {lower:.0%} and {upper:.0%}."
    table = Table("spread", "Students by estimate", counts, columns, searchable=False)
    return Chart("spread", "Where the class stands", reading, traces, table, layout, 260)


def curve_chart(curve: pd.DataFrame) -> Chart | None:
    if len(curve) < 2:
        return None
    first, last = curve.iloc[0], curve.iloc[-1]
    trace = {
        "x": curve.attempt,
        "y": curve.score,
        "customdata": curve.students,
        "mode": "lines+markers",
        "line": {"color": ACCENT, "width": 1.5},
        "marker": {"size": 4 + 8 * (curve.students / first.students) ** 0.5},
        "hovertemplate": "Attempt %{x}: %{y:.0%} (%{customdata:,} students)<extra></extra>",
    }
    reading = (
        f"{first.students:,} students scored {first.score:.0%} on their first attempt. "
        f"The {last.students:,} who reached attempt {last.attempt} scored {last.score:.0%} there."
    )
    if last.students < 0.8 * first.students:
        reading += " Those who go on longest may be those who struggle."
    columns = [
        Column("attempt", "Attempt", "count"),
        Column("score", "Score", "percent"),
        Column("students", "Students", "count"),
    ]
    layout = {"xaxis": {"title": {"text": "Attempt"}, "dtick": 1 + len(curve) // 12}, "yaxis": PERCENT_AXIS}
    table = Table("curve", "Learning curve", curve, columns, searchable=False)
    return Chart("curve", "Learning curve", reading, [trace], table, layout, 240)
