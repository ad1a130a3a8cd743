"""Chooses the number of pathways: one, unless the data clearly show more."""

from itertools import combinations

import numpy as np

from analytics.methods.pathways.guards import FEWEST_STUDENTS, distinct
from analytics.methods.pathways.mallows import Mixture, fit_mixture
from analytics.methods.rankings.evidence import sample_students
from analytics.methods.rankings.ranks import Rankings

MOST_PATHWAYS = 6
MOST_STUDENTS = 3_000
FEWEST_SKILLS = 4


def find_pathways(rankings: Rankings, seed: int = 0) -> Mixture | None:
    """The best mixture whose pathways are all distinct, largest first. None where there is no evidence of several."""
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
        label = mixture.membership(rankings).argmax(axis=1)
        groups = [rankings[label == group] for group in range(count)]
        if all(distinct(one, other) for one, other in combinations(groups, 2)):
            by_size = np.argsort(-mixture.shares, kind="stable")
            best, best_score = Mixture(mixture.centres[by_size], mixture.shares[by_size], mixture.sharpness), score
    return best
