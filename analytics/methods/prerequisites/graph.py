"""Keeps a graph of skills free of cycles and of edges that others imply."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import pandas as pd

# Firmest first. An instructor's edge is never overruled by one that was found in the data.
TIERS = ("instructor", "supported", "ordered", "enabler")
PREREQUISITE_TIERS = ("instructor", "supported")

SHOWN, IMPLIED, OVERRULED, REJECTED = "shown", "implied", "overruled", "rejected"

Edge = tuple[Any, Any]
Decisions = tuple[tuple[str, str, bool], ...]


class Reach:
    """Which skills lead to which, as edges are added."""

    def __init__(self, edges: Iterable[Edge] = ()) -> None:
        self.below: defaultdict[Any, set[Any]] = defaultdict(set)
        self.above: defaultdict[Any, set[Any]] = defaultdict(set)
        for before, after in edges:
            self.add(before, after)

    def add(self, before: Any, after: Any) -> bool:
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

    def has_longer_way(self, before: Any, after: Any) -> bool:
        return not self.below[before].isdisjoint(self.above[after])


def classify(edges: pd.DataFrame) -> pd.DataFrame:
    """One row per pair, in its firmest tier, with a `state`. `edges` has `before, after, tier`, best evidence first.

    An edge is overruled if it closes a cycle with those above it, and implied if a chain of edges as firm leads the
    same way. An instructor's edge counts as a supported one in a chain.
    """
    edges = edges.sort_values("tier", key=lambda tier: tier.map(TIERS.index), kind="stable")
    edges = edges.drop_duplicates(["before", "after"], ignore_index=True)
    rows = list(zip(edges["before"].tolist(), edges["after"].tolist(), edges["tier"].tolist(), strict=True))
    reach, states = Reach(), [OVERRULED] * len(rows)
    for level in (PREREQUISITE_TIERS, ("ordered",), ("enabler",)):
        added = [row for row, (before, after, tier) in enumerate(rows) if tier in level and reach.add(before, after)]
        for row in added:
            states[row] = IMPLIED if reach.has_longer_way(*rows[row][:2]) else SHOWN
    return edges.assign(state=pd.array(states, dtype=str))


def simplify(edges: pd.DataFrame) -> pd.DataFrame:
    """The edges that are neither overruled nor implied."""
    edges = classify(edges)
    return edges[edges.pop("state") == SHOWN].reset_index(drop=True)


def decided_graph(found: pd.DataFrame, enablers: pd.DataFrame, decisions: Decisions) -> pd.DataFrame:
    """All edges with their `state`, after the instructors' `decisions` (`before, after, accepted`).

    `found_as` is the tier that the data alone give a pair, if any, and the evidence columns are those of `found`.
    """
    pair = ["before", "after"]
    lifts = enablers[["enabler", "skill"]].set_axis(pair, axis=1).assign(tier="enabler")
    data = pd.concat([found, lifts]).drop_duplicates(pair).astype(dict.fromkeys([*pair, "tier"], str))
    edges = data.rename(columns={"tier": "found_as"}).assign(place=range(len(data)))
    decided = pd.DataFrame(list(decisions), columns=[*pair, "accepted"]).astype(dict.fromkeys(pair, str))
    edges = edges.merge(decided, how="outer").sort_values("place", kind="stable")
    accepted = edges.pop("accepted")
    edges = edges.drop(columns="place").assign(tier=edges["found_as"].mask(accepted.eq(True), "instructor"))
    rejected = accepted.eq(False)
    return pd.concat([classify(edges[~rejected]), edges[rejected].assign(state=REJECTED)], ignore_index=True)


def prerequisites_of(graph: pd.DataFrame) -> pd.DataFrame:
    """The edges of a decided graph that say that one skill needs another."""
    return graph[graph["tier"].isin(PREREQUISITE_TIERS) & (graph["state"] == SHOWN)]
