"""Each student's ranking beside the consensus."""

import numpy as np
import pandas as pd

from analytics.methods.rankings.evidence import Evidence
from analytics.methods.rankings.ranks import Rankings

MOST_MARKED = 3
FEWEST_ANSWERS = 3
SMALLEST_SHARE = 0.3  # Of the length of the student's ranking.
STANDARD_ERRORS = 2.5


def ranking_table(evidence: Evidence, rankings: Rankings, order: np.ndarray, shared: bool) -> pd.DataFrame:
    """A row for each skill that a student has answered.

    Tied skills share the places from `rank` to `last_rank`. `consensus_rank` counts only the student's own skills.
    `departure` is how many places higher the student has the skill, and is 0 where a tie covers the consensus's place.
    The largest are `marked`, if the class has a `shared` order to depart from and luck would hardly explain them.
    """
    averages, counts, expected = evidence.averages(), evidence.totals(), rankings.expected(order)
    first = pd.DataFrame(averages).rank(axis=1, ascending=False, method="min").to_numpy()
    last = 2 * rankings.rank - first
    departure = expected - np.clip(expected, first, last)
    size = np.where(shared & _beyond_luck(averages, counts, expected), np.abs(departure), 0)
    largest = np.argsort(np.argsort(-size, axis=1, kind="stable"), axis=1) < MOST_MARKED
    marked = largest & (size >= np.maximum(2, SMALLEST_SHARE * rankings.present.sum(axis=1, keepdims=True)))
    cells = np.nonzero(rankings.present)
    return pd.DataFrame(
        {
            "student": evidence.students[cells[0]],
            "skill": evidence.skills[cells[1]],
            "average": averages[cells],
            "answers": counts[cells],
            "rank": first[cells].astype(int),
            "last_rank": last[cells].astype(int),
            "consensus_rank": expected[cells].astype(int),
            "departure": departure[cells].astype(int),
            "marked": marked[cells],
        }
    )


def _beyond_luck(averages: np.ndarray, counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Whether a score is far from the one that the student has at the place where the consensus puts the skill."""
    usual = np.take_along_axis(-np.sort(-averages, axis=1), np.nan_to_num(expected - 1).astype(int), axis=1)
    chance = (counts * usual + 1) / (counts + 2)
    return (counts >= FEWEST_ANSWERS) & (counts * (averages - usual) ** 2 > STANDARD_ERRORS**2 * chance * (1 - chance))
