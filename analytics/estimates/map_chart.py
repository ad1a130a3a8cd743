"""The skill map's figure. A measured cell is a full square; a predicted one is a circle, or a sliver when small."""

from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd

from analytics.bands import BANDS, band_codes
from analytics.charts import INK, Chart, name_axis, shorten
from analytics.columns import Links
from tutoring.web.tables import Table

CELL = 27
HEAD = 150
COLOURS = {"colorscale": [[edge / 4, band.colour] for n, band in enumerate(BANDS) for edge in (n, n + 1)]}
HEATMAP = COLOURS | {"type": "heatmap", "zmin": -0.5, "zmax": 3.5, "showscale": False, "hoverongaps": False}
RANGE = "<b>%{customdata[0]}%</b>, likely %{customdata[1]} to %{customdata[2]}%"


class Grid:
    """Cells as students-by-skills matrices. A skill without data is a column of NaN."""

    def __init__(self, links: Links, people: pd.DataFrame, skills: list[str], cells: pd.DataFrame) -> None:
        self.links, self.people, self.skills = links, people, skills
        row, column = people.index.get_indexer(cells.student), pd.Index(skills).get_indexer(cells.skill)
        values = np.full((len(people), len(skills), 4), np.nan)
        values[row, column] = cells[["estimate", "low", "high", "answers"]]
        self.measured, self.predicted = values[..., 3] > 0, values[..., 3] == 0
        self.band = band_codes(links.course, values[..., 0], values[..., 1], values[..., 2])
        self.numbers = np.rint(np.nan_to_num(values) * [100, 100, 100, 1]).astype(int)

    def heatmap(self, shown: np.ndarray, **more: Any) -> dict[str, Any]:
        z = self.band if shown.all() else np.where(shown, self.band, np.nan)
        return HEATMAP | {"x": self.skills, "y": self.people.label, "z": z, "customdata": self.numbers, **more}


def map_chart(grid: Grid, table: Table, glance: bool) -> Chart:
    rows, columns = grid.band.shape
    row_height = min(CELL, max(1, 640 // rows)) if glance else CELL
    labelled_rows = row_height >= 12
    cells = (grid.measured | grid.predicted).sum()
    labels = list(grid.people.label) if labelled_rows else []
    head = min(HEAD, 30 + 5 * max(map(len, grid.skills)))
    # Margins are given, because Plotly draws the whole map again each time that it adjusts one.
    layout: dict[str, Any] = {
        "xaxis": name_axis(grid.skills, 26, side="top", tickangle=-50, range=[-0.5, columns - 0.5], automargin=False),
        "yaxis": name_axis(labels, 26, range=[rows - 0.5, -0.5], automargin=False),
        "margin": {"t": head, "b": 4, "r": 0.7 * head, "l": 14 + max(map(_width, labels), default=0)},
        "showlegend": False,
    }
    if glance:
        layout["xaxis"] |= {"tickangle": -90, "tickfont": {"size": 10}}
        layout["xaxis2"] = {"overlaying": "x", "range": [-0.5, columns - 0.5], "visible": False}
        layout["margin"] |= {"r": 4}
    traces = _at_a_glance(grid, gap=int(row_height > 6)) if glance else _with_numbers(grid)
    reading = f"{grid.predicted.sum():,} of these {cells:,} cells are predicted: the student has no answers there yet."
    height = layout["margin"]["t"] + 4 + row_height * rows
    return Chart("map", "Students by skills", reading, traces, table, layout, height)


def _width(label: str) -> float:
    """In pixels, on the generous side."""
    return sum(12 if east_asian_width(each) in "WF" else 9.5 if each.isupper() else 7 for each in shorten(label, 26))


def _with_numbers(grid: Grid) -> list[dict[str, Any]]:
    links = np.array([[grid.links.cell(handle, skill) for skill in grid.skills] for handle in grid.people.handle])
    row, column = np.nonzero(grid.predicted)
    squares = grid.heatmap(
        grid.measured,
        xgap=2,
        ygap=2,
        text=np.where(grid.measured, grid.numbers[..., 0].astype(str), ""),
        texttemplate="%{text}",
        textfont={"size": 11, "color": INK},
        hovertemplate="%{y}<br>%{x}<br>" + RANGE + "<br>Answers: %{customdata[3]}<extra></extra>",
        links=links,
    )
    circles = {
        "x": np.array(grid.skills, dtype=object)[column],
        "y": grid.people.label.iloc[row],
        "mode": "markers+text",
        "marker": COLOURS | {"color": grid.band[row, column], "cmin": -0.5, "cmax": 3.5, "size": CELL - 4},
        "text": grid.numbers[row, column, 0].astype(str),
        "textfont": {"size": 10, "color": INK, "style": "italic"},
        "customdata": grid.numbers[row, column],
        "hovertemplate": "%{y}<br>%{x}<br>" + RANGE + "<br>Predicted: no answers yet<extra></extra>",
        "links": links[row, column],
    }
    empty = np.flatnonzero(~(grid.measured | grid.predicted).any(axis=0))
    missing = {
        "x": np.repeat(np.array(grid.skills, dtype=object)[empty], len(grid.people)),
        "y": np.tile(grid.people.label.to_numpy(), len(empty)),
        "mode": "text",
        "text": "–",
        "hovertemplate": "%{x}<br>No data yet<extra></extra>",
    }
    return [squares, circles, missing]


def _at_a_glance(grid: Grid, gap: int) -> list[dict[str, Any]]:
    """A second, white heatmap hides all but the middle of each predicted cell."""
    links = [grid.links.student(handle) for handle in grid.people.handle]
    hover = "%{y}<br>%{x}<br>" + RANGE + "<br>Answers: %{customdata[3]}<extra></extra>"
    everything = grid.heatmap(grid.measured | grid.predicted, xgap=1, ygap=gap, hovertemplate=hover, links=links)
    edges = (np.arange(len(grid.skills))[:, None] + [-0.5, -0.15, 0.15]).ravel()
    covered = np.repeat(grid.predicted, 3, axis=1) & np.tile([True, False, True], len(grid.skills))
    cover = HEATMAP | {
        "x": np.append(edges, len(grid.skills) - 0.5),
        "y": grid.people.label,
        "z": covered.astype(int),
        "xaxis": "x2",
        "colorscale": [[0, "rgba(255,255,255,0)"], [1, "#fff"]],
        "zmin": 0,
        "zmax": 1,
        "hoverinfo": "skip",
    }
    return [everything, cover]
