"""Where pathways part, and how students move between them."""

import numpy as np
import pandas as pd

from analytics.charts import SERIES, Chart, name_axis
from analytics.columns import Links
from analytics.pathways.places import FAINT, marker, place_axis
from tutoring.web.tables import Column, Table

MOST_DRAWN = 24
PATTERNS = ["", "/", ".", "\\", "x", "-"]


def parting_chart(links: Links, orders: pd.DataFrame) -> Chart:
    places = orders.pivot(index="skill", columns="pathway", values="rank")
    # A pathway's place for a skill that none of its students has answered means nothing.
    places = places.where(orders.pivot(index="skill", columns="pathway", values="students") > 0)
    gap = (places.max(axis=1) - places.min(axis=1)).sort_values(ascending=False, kind="stable")
    drawn = places.loc[gap.index[:MOST_DRAWN]].sort_values(1)
    spans = {
        "x": np.column_stack([drawn.min(axis=1), drawn.max(axis=1), np.full(len(drawn), np.nan)]).ravel(),
        "y": drawn.index.repeat(3),
        "mode": "lines",
        "line": {"color": FAINT, "width": 2},
        "showlegend": False,
        "hoverinfo": "skip",
    }
    traces = [
        {
            "name": f"Pathway {number}",
            "x": drawn[number],
            "y": drawn.index,
            "mode": "markers",
            "marker": marker(number - 1, 11),
            "hovertemplate": "%{y}<br>%{fullData.name}: place %{x}<extra></extra>",
            "links": [links.skill(name) for name in drawn.index],
        }
        for number in drawn
    ]
    widest = places.loc[gap.index[0]]
    reading = (
        f"They part most on {widest.name}: place {widest.min():.0f} in pathway {widest.idxmin()}, "
        f"and {widest.max():.0f} in pathway {widest.idxmax()}."
    )
    if len(places) > MOST_DRAWN:
        reading += f" The {MOST_DRAWN} skills with the widest gaps are drawn; the table has all {len(places)}."
    columns = [
        links.skill_column(),
        *(Column(f"pathway_{number}", f"Place in pathway {number}", "count") for number in places),
        Column("gap", "Gap", "count"),
    ]
    rows = places.loc[gap.index].add_prefix("pathway_").assign(gap=gap).reset_index()
    layout = {"xaxis": place_axis(len(places)), "yaxis": name_axis(list(drawn.index), range=[len(drawn) - 0.5, -0.5])}
    table = Table("parting", "Each skill's place in each pathway", rows, columns)
    return Chart("parting", "Where they part", reading, [spans, *traces], table, layout, 100 + 25 * len(drawn))


def movement_chart(movement: pd.DataFrame, moves: pd.DataFrame) -> Chart | None:
    """None where all the answers fall in one period."""
    periods = movement.drop_duplicates("period").set_index("period").until
    if len(periods) < 2:
        return None
    counts = movement.groupby(["period", movement.pathway.where(movement.sure, 0)]).size().unstack(fill_value=0)
    numbers = [number for number in counts if number]
    looks = {
        f"pathway_{number}": (f"Pathway {number}", SERIES[number - 1], PATTERNS[number - 1]) for number in numbers
    } | {"unclear": ("Not clear yet", "#dfe3e8", "")}
    rows = counts[numbers].add_prefix("pathway_").assign(unclear=counts.get(0, 0), until=periods)
    rows["moves"] = moves.period.value_counts().reindex(rows.index, fill_value=0)
    traces = [
        {
            "type": "bar",
            "name": title,
            "x": rows.until,
            "y": rows[key],
            "marker": {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "fgcolor": "#fff"}},
            "hovertemplate": "%{x}<br>%{fullData.name}: %{y:,}<extra></extra>",
        }
        for key, (title, colour, pattern) in looks.items()
    ]
    columns = [
        Column("until", "Up to"),
        *(Column(key, title, "count") for key, (title, _, _) in looks.items()),
        Column("moves", "Changed pathway", "count"),
    ]
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal"},
        "xaxis": name_axis(list(periods), tickangle=-40),
        "yaxis": {"title": {"text": "Students"}},
    }
    reading = (
        f"{moves.student.nunique() or 'None'} of the students clearly changed pathway. "
        "Each bar shows which of today's groups the students were most like, on their answers up to then."
    )
    table = Table("movement", "Students on each pathway over time", rows, columns, searchable=False)
    return Chart("movement", "Over time", reading, traces, table, layout, 320)
