"""What the charts of places in an order share."""

from typing import Any

import pandas as pd

from analytics.charts import SERIES, shorten

FAINT = "#b9c1ca"
_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star"]


def place_axis(places: int, *, downwards: bool = False, **more: Any) -> dict[str, Any]:
    """Whole places, starting at 1."""
    step = next(step for step in (1, 5, 10, 20, 50, 100) if places <= 12 * step)
    margin = max(0.5, places / 50)
    return {
        "title": {"text": "Place"},
        "tickvals": sorted({1, *range(step, places + 1, step)}),
        "range": [1 - margin, places + margin][:: -1 if downwards else 1],
        "zeroline": False,
        **more,
    }


def numbered(order: pd.DataFrame) -> list[str]:
    return [f"{rank}. {shorten(skill)}" for rank, skill in zip(order["rank"], order.skill, strict=True)]


def marker(number: int, size: int = 9) -> dict[str, Any]:
    """The look of a chart's series, from 0. Each has a shape as well as a colour."""
    return {"color": SERIES[number], "symbol": _SYMBOLS[number], "size": size}
