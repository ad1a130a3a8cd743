"""How the class order changed over time."""

import pandas as pd

from analytics.charts import QUIET, SERIES, Chart, name_axis, shorten
from analytics.columns import Links
from analytics.pathways.places import FAINT, marker, numbered, place_axis
from tutoring.web.tables import Column, Table

MOST_LINES = 30
MOST_HIGHLIGHTED = 4


def bump_chart(links: Links, history: pd.DataFrame, order: pd.DataFrame, follow: str) -> Chart | None:
    """Only the periods with evidence of a shared order are drawn. None unless there are two."""
    drawn = history[history.shared]
    if drawn.period.nunique() < 2:
        return None
    periods = list(history.until[history.period >= drawn.period.min()].unique())
    last = drawn[drawn.period == drawn.period.max()]
    movers = _movers(drawn, order)
    highlighted = [follow] if follow in set(drawn.skill) else movers[:MOST_HIGHLIGHTED]
    crowded = len(last) > MOST_LINES
    if crowded and not highlighted:
        highlighted = [last.skill.iloc[0], last.skill.iloc[-1]]
    traces = []
    for skill, rows in drawn[drawn.skill.isin(highlighted if crowded else last.skill)].groupby("skill", sort=False):
        look = {
            "line": {"color": FAINT if highlighted else QUIET, "width": 1},
            "marker": {"size": 4},
            "showlegend": False,
        }
        if skill in highlighted:
            number = highlighted.index(skill)
            look = {"line": {"color": SERIES[number], "width": 2.5}, "marker": marker(number, 8), "zorder": 1}
        trace = {"name": shorten(skill), "x": rows.until, "y": rows["rank"], "text": rows.skill, **look}
        traces.append(trace | {"mode": "lines+markers", "hovertemplate": "%{text}<br>%{x}: place %{y}<extra></extra>"})
    places = place_axis(int(drawn["rank"].max()), downwards=True)
    if not crowded:
        places |= {"tickvals": last["rank"], "ticktext": numbered(last), "side": "right"}
        places |= {"showgrid": False, "title": None}
    layout = {"xaxis": name_axis(periods), "yaxis": places, "showlegend": True}
    columns = [
        Column("until", "Up to", also=("period",)),
        Column("rank", "Place", "count"),
        links.skill_column(),
        Column("students", "Students", "count"),
        Column("shared", "Shared order", "flag"),
    ]
    reading = (
        f"{movers[0]} has moved the most against the other skills."
        if movers
        else "No skill has moved further than the doubt about its place."
    )
    reading += " Each point uses only the answers up to then, and skills move down as new ones join above them."
    if crowded:
        reading += f" Of {len(last)} skills, only a few are drawn: choose any other to follow."
    if len(drawn) < len(history):
        reading += " Times with no evidence of a shared order have no points."
    table = Table("history", "The order over time", history, columns)
    return Chart("history", "Over time", reading, traces, table, layout, 440 if crowded else 110 + 21 * len(last))


def _movers(history: pd.DataFrame, order: pd.DataFrame) -> list[str]:
    """Skills that once stood further from today's place than its interval is wide, furthest first.

    Places are compared among the skills that each period had, once half of a skill's students had answered it.
    """
    rows = history.merge(order, on="skill", suffixes=("", "_now"))
    rows = rows[2 * rows.students >= rows.students_now]
    places = rows.groupby("period")[["rank", "rank_now"]].rank()
    shift = (places["rank"] - places.rank_now).abs()
    shift = shift[shift > rows.high - rows.low]
    return shift.groupby(rows.skill).max().sort_values(ascending=False, kind="stable").index.tolist()
