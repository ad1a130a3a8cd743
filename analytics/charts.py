"""Charts: Plotly figures as plain dictionaries, each with a reading in words and a table twin."""

import base64
import html
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tutoring.web.tables import Table

INK, QUIET, LINE, ACCENT = "#1c2733", "#55616e", "#e6eaee", "#1d5a96"
# Okabe and Ito's colours, which colour-blind readers can tell apart. Pair them with dashes or symbols.
SERIES = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#55616e"]
PERCENT_AXIS = {"tickformat": ".0%", "range": [0, 1.02]}
LONGEST_LIST = 10_000

# Plotly reads markup in every text, so all text is escaped except under these keys. They must hold no users' text.
_OURS = {"hovertemplate", "texttemplate", "links"}
_AXIS = {
    "automargin": True,
    "gridcolor": LINE,
    "zerolinecolor": "#b9c1ca",
    "fixedrange": True,
    "ticks": "",
    "ticklabelstandoff": 5,
    "title": {"standoff": 10},
}
_LOOK = {
    "font": {"family": "system-ui, sans-serif", "size": 12, "color": INK},
    "colorway": SERIES,
    "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    "hoverlabel": {"bgcolor": "#fff", "font": {"color": INK}, "align": "left"},
    "hovermode": "closest",
    "xaxis": _AXIS,
    "yaxis": _AXIS,
    # Without this, a skill called 007 becomes the number 7.
    "autotypenumbers": "strict",
}


@dataclass(frozen=True)
class Chart:
    """`traces` and `layout` are Plotly's, and may hold arrays and series. A trace's `links` makes its points links.

    Give an axis of names `"type": "category"`, or a name that looks like a date is drawn as one.
    """

    name: str
    title: str
    reading: str
    traces: list[dict[str, Any]]
    table: Table
    layout: dict[str, Any] = field(default_factory=dict)
    height: int = 300

    @cached_property
    def figure(self) -> dict[str, Any]:
        return {"data": _plain(self.traces), "layout": _plain({"template": {"layout": _LOOK}, **self.layout})}


def shorten(text: str, length: int = 32) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def name_axis(names: list[str], length: int = 32, **more: Any) -> dict[str, Any]:
    """An axis of names in the given order. Long ones are cut short on the axis alone, so they stay distinct."""
    ticks = {"tickvals": names, "ticktext": [shorten(name, length) for name in names]}
    return {"type": "category", "categoryarray": names, "showgrid": False, **ticks, **more}


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return html.escape(value, quote=False)
    if isinstance(value, dict):
        return {key: _as_list(item) if key in _OURS else _plain(item) for key, item in value.items()}
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind == "i":
        return value.tolist()
    if isinstance(value, np.ndarray | pd.Series | pd.Index | pd.Categorical):
        array = np.asarray(value)
        if array.dtype.kind in "iu" and array.size > LONGEST_LIST:
            return _packed(array)
        if array.dtype.kind == "f":
            return np.ma.masked_invalid(array.astype(float).round(4)).tolist()
        return array.tolist() if array.dtype.kind in "iub" else _plain(value.tolist())
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if pd.isna(value):
        return None
    if isinstance(value, date):
        return value.isoformat()
    return value.item() if isinstance(value, np.generic) else value


def _packed(array: np.ndarray) -> dict[str, str]:
    """Plotly's typed array, which is quicker to write and to read than a list."""
    kind = next(kind for kind in ("i1", "i2", "i4", "f8") if kind == "f8" or (array.astype(kind) == array).all())
    data = base64.b64encode(array.astype(f"<{kind}").tobytes()).decode()
    return {"dtype": kind, "bdata": data, "shape": ",".join(map(str, array.shape))}


def _as_list(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value
