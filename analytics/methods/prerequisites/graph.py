"""Keeps a graph of skills free of cycles and of edges that others imply."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

import pandas as pd

# Firmest first. An instructor's edge is never overruled by one that was found in the data.
TIERS = ("instructor", "supported", "ordered")
PREREQUISITE_TIERS = ("instructor", "supported")

Edge = tuple[Hashable, Hashable]


class Reach:
    """Which skills lead to which, as edges are added."""

    def __init__(self, edges: Iterable[Edge] = ()) -> None:
        self.below: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self.above: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        for before, after in edges:
            self.add(before, after)

    def add(self, before: Hashable, after: Hashable) -> bool:
        """False, with nothing added, if the edge would close a cycle."""
        if before == after or before in self.below[after]:
            return False
        if after not in self.below[before]:
            above, below = self.above[before] | {before}, self.below[after] | {after}
            for skill in above:
                self.below[skill] |= below
            for skill in below:
                self.above[skill] |= above
        return True

    def has_longer_way(self, before: Hashable, after: Hashable) -> bool:
        return not self.below[before].isdisjoint(self.above[after])


def simplify(edges: pd.DataFrame) -> pd.DataFrame:
    """Drops an edge that closes a cycle with those above it, or that a chain of edges as firm implies.

    `edges` has `before, after, tier`, best evidence first. An instructor's edge counts as a supported one.
    """
    edges = edges.sort_values("tier", key=lambda tier: tier.map(TIERS.index), kind="stable")
    edges = edges.drop_duplicates(["before", "after"]).reset_index(drop=True)
    reach, kept = Reach(), []
    firm = edges["tier"].isin(PREREQUISITE_TIERS)
    for level in (edges[firm], edges[~firm]):
        rows = zip(level.index, level["before"].tolist(), level["after"].tolist(), strict=True)
        added = [(row, before, after) for row, before, after in rows if reach.add(before, after)]
        kept += [row for row, before, after in added if not reach.has_longer_way(before, after)]
    return edges.loc[kept].reset_index(drop=True)
