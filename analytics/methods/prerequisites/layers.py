"""Lays a graph without cycles out in layers, so that every edge leads to a later layer and few edges cross."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from scipy.cluster.hierarchy import DisjointSet
from scipy.optimize import isotonic_regression

SWEEPS = 4
LANE = 0.35  # The room that an edge takes in a layer that it passes through. A skill takes 1.

Pair = tuple[str, str]
Point = tuple[int, float]  # A layer, and a height within it.


@dataclass(frozen=True)
class Layout:
    places: dict[str, Point]
    routes: dict[Pair, list[Point]]  # A point in every layer from the edge's start to its end.


def lay_out(edges: Sequence[Pair]) -> list[Layout]:
    """A layout for each connected part, the largest first."""
    joined = DisjointSet(skill for edge in edges for skill in edge)
    for edge in edges:
        joined.merge(*edge)
    parts: dict[str, list[Pair]] = defaultdict(list)
    for edge in sorted(edges):
        parts[joined[edge[0]]].append(edge)
    return [_part(part) for part in sorted(parts.values(), key=len, reverse=True)]


def _layers(edges: list[Pair]) -> dict[str, int]:
    """Each skill comes right after its last prerequisite or, if it has none, right before its first use."""
    needs: dict[str, list[str]] = defaultdict(list)
    for before, after in edges:
        needs[after].append(before)
    layer: dict[str, int] = {}
    for skill in TopologicalSorter(needs).static_order():
        layer[skill] = 1 + max((layer[before] for before in needs.get(skill, ())), default=-1)
    for before, after in sorted(edges, key=lambda edge: -layer[edge[1]]):
        if before not in needs:
            layer[before] = layer[after] - 1
    return layer


def _walk(edges: list[Pair]) -> list[Pair]:
    """Depth first, whichever way the arrows point, so that skills that belong together start out together."""
    touching: dict[str, list[Pair]] = defaultdict(list)
    for edge in edges:
        for skill in edge:
            touching[skill].append(edge)
    walked: dict[Pair, None] = {}
    waiting = [edges[0]]
    while waiting:
        walked[edge := waiting.pop()] = None
        waiting += [other for skill in edge for other in touching.pop(skill, [])[::-1] if other not in walked]
    return list(walked)


def _part(edges: list[Pair]) -> Layout:
    layer = _layers(edges)
    chains: dict[Pair, list[Hashable]] = {
        edge: [edge[0], *((edge, step) for step in range(layer[edge[0]] + 1, layer[edge[1]])), edge[1]]
        for edge in edges
    }
    columns: list[dict[Hashable, float]] = [{} for _ in range(1 + max(layer.values()))]
    neighbours: dict[tuple[Hashable, int], list[Hashable]] = defaultdict(list)
    for edge in _walk(edges):
        chain = chains[edge]
        for number, node in enumerate(chain, layer[edge[0]]):
            columns[number].setdefault(node, len(columns[number]))
        for left, right in pairwise(chain):
            neighbours[left, 1].append(right)
            neighbours[right, -1].append(left)
    for side in (-1, 1) * SWEEPS + (-1,):
        for number in range(len(columns))[::-side]:
            wanted = {
                node: fmean([columns[number + side][other] for other in neighbours[node, side]] or [height])
                for node, height in columns[number].items()
            }
            columns[number] = _spaced(wanted)
    top = min(min(column.values()) for column in columns)
    point = {node: (number, height - top) for number, column in enumerate(columns) for node, height in column.items()}
    routes = {edge: [point[node] for node in chain] for edge, chain in chains.items()}
    return Layout({skill: point[skill] for skill in layer}, routes)


def _spaced(wanted: dict[Hashable, float]) -> dict[Hashable, float]:
    """The heights nearest to those wanted at which nothing overlaps."""
    nodes, offsets = sorted(wanted, key=wanted.__getitem__), [0.0]
    for pair in pairwise(nodes):
        offsets.append(offsets[-1] + fmean(1 if isinstance(node, str) else LANE for node in pair))
    heights = isotonic_regression([wanted[node] - offset for node, offset in zip(nodes, offsets, strict=True)]).x
    return dict(zip(nodes, (heights + offsets).tolist(), strict=True))
