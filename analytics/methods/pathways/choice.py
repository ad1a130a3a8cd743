"""Chooses the number of pathways: one, unless the data clearly show more."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analytics.methods.consensus.kemeny import kemeny
from analytics.methods.pathways.guards import FEWEST_STUDENTS, distinct
from analytics.methods.pathways.mallows import Mixture, fit_mixture
from analytics.methods.pathways.membership import membership
from analytics.methods.rankings.evidence import Evidence, sample_students
from analytics.methods.rankings.ranks import Rankings

MOST_PATHWAYS = 6
MOST_STUDENTS = 3_000
FEWEST_SKILLS = 4
REFINEMENTS = 3


@dataclass(frozen=True)
class Pathways:
    """The largest comes first."""

    orders: np.ndarray  # A consensus in each row.
    membership: np.ndarray  # Students by pathways: the chance of following each.

    @property
    def label(self) -> np.ndarray:
        return self.membership.argmax(axis=1)


def find_pathways(evidence: Evidence, rankings: Rankings, order: np.ndarray, seed: int = 0) -> Pathways:
    """Without evidence of several, everyone follows the class's `order`."""
    mixture = _best_mixture(rankings, seed)
    if mixture is None:
        return Pathways(order[None], np.ones((len(rankings.rank), 1)))
    label, count = mixture.nearest(rankings), len(mixture.shares)
    averages, counts = evidence.averages(), evidence.totals()
    for _ in range(REFINEMENTS):
        chances = membership(averages, counts, label, count)
        label = chances.argmax(axis=1)
    sizes = np.bincount(label, minlength=count)
    by_size = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    orders = [kemeny(rankings[label == number].wins(), seed, thorough=False).order for number in by_size]
    return Pathways(np.array(orders), chances[:, by_size] / chances[:, by_size].sum(axis=1, keepdims=True))


def _best_mixture(rankings: Rankings, seed: int) -> Mixture | None:
    """The best mixture whose pathways are all distinct. None where there is no evidence of several."""
    rng = np.random.default_rng(seed)
    rankings = rankings[rankings.informative & (rankings.present.sum(axis=1) >= FEWEST_SKILLS)]
    rankings = rankings[sample_students(len(rankings.rank), MOST_STUDENTS, rng)]
    most = min(MOST_PATHWAYS, len(rankings.rank) // FEWEST_STUDENTS)
    if most < 2:
        return None
    best, best_score = None, fit_mixture(rankings, 1, rng)[1]
    for count in range(2, most + 1):
        mixture, score = fit_mixture(rankings, count, rng)
        if score <= best_score:
            continue
        label = mixture.nearest(rankings)
        groups = [rankings[label == group] for group in range(count)]
        if all(distinct(one, other) for one, other in combinations(groups, 2)):
            best, best_score = mixture, score
    return best
