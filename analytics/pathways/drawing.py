"""The prerequisite graph as coordinates for an SVG."""

from itertools import pairwise
from typing import Any

import pandas as pd

from analytics.columns import Links
from analytics.methods.prerequisites.layers import Layout, Point, lay_out

WIDTH, HEIGHT = 138, 38  # Of a skill's box, in pixels.
ACROSS, DOWN = 190, 50  # From one box to the next.
ARROWHEAD = 8


def drawings(links: Links, edges: pd.DataFrame) -> list[dict[str, Any]]:
    """One for each connected part of a worded graph."""
    rows = {(row["before"], row["after"]): row for row in edges.to_dict("records")}
    return [_drawing(links, layout, rows) for layout in lay_out(list(rows))]


def _drawing(links: Links, layout: Layout, rows: dict[tuple[str, str], dict[str, Any]]) -> dict[str, Any]:
    corners = [_corner(point) for route in layout.routes.values() for point in route]
    return {
        "width": max(x for x, _ in corners) + WIDTH,
        "height": max(y for _, y in corners) + HEIGHT,
        "skills": [
            {"name": name, "address": links.skill(name), "box": _box(point)} for name, point in layout.places.items()
        ],
        "edges": [rows[edge] | {"path": _path(route)} for edge, route in layout.routes.items()],
    }


def _corner(point: Point) -> tuple[int, int]:
    return point[0] * ACROSS, round(point[1] * DOWN)


def _box(point: Point) -> dict[str, str]:
    return dict(zip(("x", "y", "width", "height"), map(str, (*_corner(point), WIDTH, HEIGHT)), strict=True))


def _path(route: list[Point]) -> str:
    """Level through each layer, and curved between them."""
    points = [(x, y + HEIGHT // 2) for x, y in map(_corner, route)]
    steps = [f"M{points[0][0] + WIDTH} {points[0][1]}"]
    for (x, y), (next_x, next_y) in pairwise(points):
        end = next_x - ARROWHEAD
        middle = (x + WIDTH + end) // 2
        steps.append(f"H{x + WIDTH}C{middle} {y} {middle} {next_y} {end - 1} {next_y}H{end}")
    return "".join(steps)
