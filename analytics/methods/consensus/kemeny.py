"""The Kemeny order, with a bound that says how good it is."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

from analytics.methods.consensus.bound import prove
from analytics.methods.consensus.search import by_share_won, cost, search
from tutoring.formats.errors import InputError

MOST_SKILLS = 1_000
FIRST_RESTARTS = 4
LATER_RESTARTS = 24


@dataclass(frozen=True)
class Consensus:
    order: np.ndarray  # Strongest first.
    disagreements: int
    lower_bound: int
    comparisons: int

    @property
    def proved(self) -> bool:
        return self.disagreements == self.lower_bound

    @property
    def agreement(self) -> float | None:
        """The share of the students' pairs that the order keeps."""
        return 1 - self.disagreements / self.comparisons if self.comparisons else None


def check_skill_count(skills: int) -> None:
    if skills == 0:
        raise InputError("There is nothing to put in order, because no answer has a skill.")
    if skills > MOST_SKILLS:
        raise InputError(f"{skills:,} skills are too many to put in order. The limit is {MOST_SKILLS:,}.")


def kemeny(wins: np.ndarray, seed: int = 0, *, thorough: bool = True) -> Consensus:
    """`wins[i, j]` counts the students who stand higher on skill i than on skill j.

    Unless `thorough`, there is one search, and the bound is only that each pair's minority must disagree.
    """
    rng = np.random.default_rng(seed)
    order: list[int] = []
    gap = 0
    for knot in _knots(wins):
        within, best = wins[np.ix_(knot, knot)], np.arange(len(knot))
        if len(knot) > 1 and not thorough:
            best = search(within, rng, restarts=1)
            gap += round(cost(within, best) - np.minimum(within, within.T).sum() / 2)
        elif len(knot) > 1:
            best, bound = prove(within, search(within, rng, FIRST_RESTARTS), rng)
            if bound < cost(within, best):
                best = search(within, rng, LATER_RESTARTS, best)
            gap += round(cost(within, best)) - bound
        order.extend(knot[best])
    disagreements = round(cost(wins, np.array(order, dtype=int)))
    return Consensus(np.array(order, dtype=int), disagreements, disagreements - gap, int(wins.sum()))


def _knots(wins: np.ndarray) -> list[np.ndarray]:
    """Sets of skills whose majorities run in a circle. Between sets, every majority can be kept."""
    beats = wins > wins.T
    count, label = connected_components(beats, connection="strong")
    between = np.zeros((count, count), dtype=bool)
    winner, loser = np.nonzero(beats & (label[:, None] != label))
    between[label[winner], label[loser]] = True
    waiting = label[by_share_won(wins)]
    knots = []
    while len(waiting):
        first = waiting[np.argmin(between[:, waiting].any(axis=0))]
        knots.append(np.flatnonzero(label == first))
        between[first], waiting = False, waiting[waiting != first]
    return knots
