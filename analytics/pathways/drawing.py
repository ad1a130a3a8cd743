"""The prerequisite graph as coordinates for an SVG."""

from itertools import pairwise
from typing import Any

import pandas as pd

from analytics.columns import Links
from analytics.methods.prerequisites.layers import Layout, Point, lay_out

WIDTH, HEIGHT = 138, 38  # Of a skill's box, in pixels.
ACROSS, DOWN = 190, 50  # From one box to the next.
ARROWHEAD = 8
PAGE = 1080

Corner = tuple[int, int]


def drawings(links: Links, edges: pd.DataFrame) -> list[dict[str, Any]]:
    """One for each connected part of a worded graph."""
    rows = {(row["before"], row["after"]): row for row in edges.to_dict("records")}
    return [_drawing(links, layout, rows) for layout in lay_out(list(rows))]


def _drawing(links: Links, layout: Layout, rows: dict[tuple[str, str], dict[str, Any]]) -> dict[str, Any]:
    gaps = max(layer for layer, _ in layout.places.values())
    steepest = max(abs(one[1] - other[1]) for route in layout.routes.values() for one, other in pairwise(route))
    # Steep arrows need more room to be told apart, as far as the page has it.
    across = max(ACROSS, min(round(WIDTH + steepest * DOWN / 2), (PAGE - WIDTH) // gaps))

    def corner(point: Point) -> Corner:
        return point[0] * across, round(point[1] * DOWN)

    routes = {edge: [corner(point) for point in route] for edge, route in layout.routes.items()}
    return {
        "width": gaps * across + WIDTH,
        "height": max(y for route in routes.values() for _, y in route) + HEIGHT,
        "box": (WIDTH, HEIGHT),
        "skills": [(name, links.skill(name), *corner(point)) for name, point in layout.places.items()],
        # The firmest are drawn last, on top.
        "edges": [row | {"path": _path(routes[edge])} for edge, row in reversed(rows.items()) if edge in routes],
    }


def _path(corners: list[Corner]) -> str:
    """Level through each layer, and curved between them."""
    points = [(x, y + HEIGHT // 2) for x, y in corners]
    steps = [f"M{points[0][0] + WIDTH} {points[0][1]}"]
    for (x, y), (next_x, next_y) in pairwise(points):
        end = next_x - ARROWHEAD
        middle = (x + WIDTH + end) // 2
        steps.append(f"H{x + WIDTH}C{middle} {y} {middle} {next_y} {end - 1} {next_y}H{end}")
    return "".join(steps)
