"""The course's first page: a short, ranked plan."""

from typing import Any

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.advice.concerns import open_concerns
from analytics.advice.materials import best_materials
from analytics.advice.needs import Needs, week_dates
from analytics.charts import ACCENT, PERCENT_AXIS, Chart, name_axis
from analytics.methods import plan
from analytics.models import Run
from analytics.runs.pages import result_view
from analytics.runs.store import filled_run, run_for
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

LINES = 4
CHARTED = 8
LEAST_CHANGE = 0.015


@result_view("estimates", "Overview")
def overview(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    needs = Needs(viewer, run, run_for(viewer, "changes"))
    links, week = needs.links, needs.week
    reteach, check = _lines(needs.to_reteach()), _lines(needs.to_check_on())
    helpful = best_materials(viewer)
    for line in reteach["lines"]:
        line["material"] = helpful.get(line["skill"])
    for line in check["lines"]:
        line.update(url=links.student(line["handle"]), weakest_url=links.cell(line["handle"], line["weakest"]))
    context: dict[str, Any] = {
        "reteach": reteach,
        "check": check,
        "test": _lines(needs.to_test()),
        "week": week,
        "concerns": len(open_concerns(viewer, filled_run(viewer, "questions"))),
        "size": {"students": len(needs.students), "skills": len(needs.skills), "answers": run.summary["answers"]},
        "chart": _weakest(needs),
    }
    if week and week.tables:
        moved = week.table("skills").merge(needs.skills[["skill", "pk"]])
        context |= week_dates(week) | {
            "changed": _lines(moved[(moved.change.abs() >= LEAST_CHANGE) & (moved.answers > 0)])
        }
    return page(request, "advice/overview.html", context)


def _lines(rows: pd.DataFrame) -> dict[str, Any]:
    return {"lines": rows.head(LINES).to_dict("records"), "more": max(len(rows) - LINES, 0)}


def _weakest(needs: Needs) -> Chart | None:
    rows = plan.taught(needs.skills).nsmallest(CHARTED, "average")
    if rows.empty:
        return None
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": rows.average,
        "y": rows.skill,
        "width": 0.55,
        "marker": {"color": ACCENT},
        "texttemplate": "%{x:.0%}",
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "%{y}: %{x:.0%}<extra></extra>",
        "links": [needs.links.skill(name) for name in rows.skill],
    }
    columns = [
        needs.links.skill_column(),
        Column("average", "Class average", "percent"),
        Column("tested", "Students tested", "count"),
    ]
    layout = {"xaxis": PERCENT_AXIS, "yaxis": name_axis(list(rows.skill), 40, autorange="reversed")}
    reading = f"Of the skills that the class has worked on, its average is lowest in {rows.skill.iloc[0]}."
    table = Table("weakest", "Weakest skills", rows, columns)
    return Chart("weakest", "Weakest skills", reading, [bars], table, layout, 45 + 26 * len(rows))
