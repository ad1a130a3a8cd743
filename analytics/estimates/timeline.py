"""A student's estimates over time, beside the class's."""

from typing import Any

import pandas as pd

from analytics.charts import ACCENT, PERCENT_AXIS, QUIET, Chart
from analytics.columns import estimate_column
from analytics.estimates.history import NOW, moments_of
from analytics.models import Run
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.web.tables import Column, Table


def timeline(viewer: Viewer, run: Run, person: pd.Series, skill: str = "") -> Chart | None:
    """In one skill, with its interval, or else averaged over the skills. None until there are two moments."""
    history = filled_run(viewer, "history")
    if not (history and (moments := moments_of(history))):
        return None
    only: dict[str, Any] = {"skill": skill} if skill else {}
    values = ["estimate", "low", "high"]
    past = history.table("history", ["moment", *values], student=person.name, **only)
    now = run.table("estimates", values, student=person.name, **only).assign(moment=len(moments))
    rows = pd.concat([past, now]).groupby("moment").mean()
    if len(rows) < 2:
        return None
    averages = history.table("averages", ["moment", "estimate"], **only).groupby("moment").estimate.mean()
    averages[len(moments)] = run.table("skills", ["average"], **only).average.mean()
    rows = rows.assign(average=averages, as_of=[[*moments, NOW][moment] for moment in rows.index])

    edge = {"x": rows.as_of, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    interval = [
        edge | {"y": rows.high, "showlegend": False},
        edge | {"y": rows.low, "fill": "tonexty", "fillcolor": "rgba(29,90,150,.13)", "name": "Likely range"},
    ]
    line = {"x": rows.as_of, "hovertemplate": "%{x}<br>%{fullData.name}: %{y:.0%}<extra></extra>"}
    lines = [
        line | {"y": rows.average, "name": "Class", "mode": "lines", "line": {"color": QUIET, "dash": "dot"}},
        line | {"y": rows.estimate, "name": "This student", "mode": "lines+markers", "line": {"color": ACCENT}},
    ]
    own = estimate_column() if skill else Column("estimate", "Average over skills", "percent")
    columns = [Column("as_of", "As of"), own, Column("average", "Class", "percent")]
    first, last = rows.iloc[0], rows.iloc[-1]
    subject = "The estimate" if skill else "The average over the skills taught so far"
    return Chart(
        "timeline",
        "Over time",
        f"{subject} went from {first.estimate:.0%} ({first.as_of}) to {last.estimate:.0%}.",
        interval * bool(skill) + lines,
        Table("timeline", "Estimates over time", rows, columns, searchable=False),
        {"xaxis": {"type": "category", "showgrid": False, "nticks": 6}, "yaxis": PERCENT_AXIS},
        height=260,
    )
