"""Which skills carry over to which."""

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.charts import ACCENT, Chart, name_axis
from analytics.columns import Links
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

# A weaker link moves an estimate by under a point for each 50 points in the other skill.
NOTABLE = 0.02
MOST_DRAWN = 40
MOST_PREDICTORS = 8
WEIGHT = Column("weight", "Strength of the link", "number")


@result_view("estimates", "Skill links")
def transfer(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    pairs = run.table("transfer")
    pairs = pairs[pairs.weight.abs() >= NOTABLE].sort_values("weight", ascending=False)
    chart = links_chart(Links(viewer), pairs) if len(pairs) else None
    return page(request, "estimates/transfer.html", {"chart": chart})


def links_chart(links: Links, pairs: pd.DataFrame) -> Chart:
    linked = pd.unique(pairs[["source", "target"]].to_numpy().ravel())
    names = sorted(linked[:MOST_DRAWN], key=lambda name: links.skill_ids.get(name, 0))
    matrix = pairs.pivot(index="source", columns="target", values="weight").reindex(index=names, columns=names)
    largest, best = pairs.weight.abs().max(), pairs.iloc[0]
    trace = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": matrix.fillna(0).to_numpy(),
        "zmin": -largest,
        "zmax": largest,
        "colorscale": [[0, "#b8541a"], [0.5, "#f5f7f9"], [1, ACCENT]],
        "colorbar": {"thickness": 10, "len": 0.6, "outlinewidth": 0},
        "xgap": 1,
        "ygap": 1,
        "hovertemplate": "From %{y}<br>to %{x}: %{z:.2f}<extra></extra>",
        "links": [[links.skill(name) for name in names]] * len(names),
    }
    reading = f"The strongest link runs from {best.source} to {best.target}. Read from a row to a column."
    if len(linked) > MOST_DRAWN:
        reading += f" The {MOST_DRAWN} skills with the strongest links are drawn; the table has all {len(linked)}."
    columns = [links.skill_column("source", "From"), links.skill_column("target", "To"), WEIGHT]
    layout = {"xaxis": name_axis(names, side="top", tickangle=-50), "yaxis": name_axis(names, autorange="reversed")}
    table = Table("transfer", "Links between skills", pairs, columns)
    return Chart("transfer", "Which skills tell about which", reading, [trace], table, layout, 200 + 20 * len(names))


def predictors_chart(links: Links, pairs: pd.DataFrame) -> Chart | None:
    """`pairs` all have one target. None when no single skill tells more than overall performance does."""
    pairs = pairs[pairs.weight >= NOTABLE].sort_values("weight", ascending=False)
    if pairs.empty:
        return None
    best = pairs.head(MOST_PREDICTORS)
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": best.weight,
        "y": best.source,
        "marker": {"color": ACCENT},
        "hovertemplate": "%{y}: %{x:.2f}<extra></extra>",
        "links": [links.skill(name) for name in best.source],
    }
    layout = {"xaxis": {"title": {"text": WEIGHT.title}}, "yaxis": name_axis(list(best.source), autorange="reversed")}
    return Chart(
        "predictors",
        "Skills that best predict it",
        f"How a student does in {best.source.iloc[0]} tells the most about this skill.",
        [trace],
        Table("predictors", "Skills that predict it", pairs, [links.skill_column("source"), WEIGHT]),
        layout,
        height=70 + 24 * len(best),
    )
