"""A student's ranking beside the class order."""

import numpy as np
import pandas as pd

from analytics.charts import SERIES, Chart, shorten
from analytics.columns import Links
from analytics.pathways.places import FAINT
from tutoring.web.tables import Column, Table

MOST_DRAWN = 30


def ranking_table(links: Links, ranking: pd.DataFrame, shared: bool) -> Table:
    """The class's places are left out where it has no shared order."""
    columns = [
        Column("rank", "Place", "count", template="pathways/_place.html", also=("last_rank",)),
        links.skill_column(),
        Column("average", "Score", "percent"),
        Column("answers", "Answers", "count"),
    ]
    if shared:
        template, also = "pathways/_class_place.html", ("departure", "marked")
        columns.insert(2, Column("consensus_rank", "Class", "count", template=template, also=also))
    return Table("ranking", "The student's ranking", ranking, columns, per_page=15)


def ranking_chart(ranking: pd.DataFrame, table: Table) -> Chart | None:
    """A line from each skill's place for the student to its place for the class. None with too many to label."""
    if len(ranking) > MOST_DRAWN:
        return None
    rows = ranking.assign(row=np.arange(1, len(ranking) + 1), sign=np.sign(ranking.departure) * ranking.marked)
    looks = {0: (FAINT, 1, "solid", ""), 1: (SERIES[0], 3, "solid", "▲ "), -1: (SERIES[1], 3, "dash", "▼ ")}
    traces, own, usual = [], [], []
    for row in rows.itertuples():
        colour, width, dash, mark = looks[row.sign]
        place = f"{row.rank}{'=' if row.last_rank > row.rank else ''}"
        own.append(f"{mark}{shorten(row.skill, 22)}  {place}")
        usual.append(f"{row.consensus_rank}  {shorten(row.skill, 22)}")
        trace = {
            "x": [0, 1],
            "y": [row.row, row.consensus_rank],
            "text": f"{row.skill}: place {place} for the student, {row.consensus_rank} for the class",
            "mode": "lines+markers",
            "line": {"color": colour, "width": width, "dash": dash},
            "zorder": width,
            "hovertemplate": "%{text}<extra></extra>",
        }
        traces.append(trace)
    side = {"range": [len(rows) + 0.5, 0.5], "showgrid": False, "zeroline": False, "tickmode": "array"}
    layout = {
        "showlegend": False,
        "xaxis": {"tickvals": [0, 1], "ticktext": ["Student", "Class"], "side": "top", "range": [-0.05, 1.05]},
        "yaxis": side | {"tickvals": rows.row, "ticktext": own},
        "yaxis2": side | {"tickvals": rows.consensus_rank, "ticktext": usual, "overlaying": "y", "side": "right"},
    }
    # Plotly draws an axis only if a trace uses it.
    traces.append({"x": [1], "y": [1], "yaxis": "y2", "opacity": 0, "hoverinfo": "skip"})
    reading = "Each line joins a skill's place for the student to its place for the class."
    return Chart("ranking", "Beside the class order", reading, traces, table, layout, 50 + 19 * len(rows))
