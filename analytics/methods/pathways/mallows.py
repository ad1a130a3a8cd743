"""A mixture of Mallows models over rankings with ties and missing skills, fitted by EM.

A ranking that reverses d of its centre's pairs has a chance proportional to exp(-sharpness * d).
"""

from dataclasses import dataclass

import numpy as np

from analytics.methods.consensus.search import by_share_won, improve
from analytics.methods.rankings.ranks import Rankings

SHARPNESSES = np.geomspace(1e-4, 5, 200)
ROUNDS = 10
STARTS = 8
START_ROUNDS = 15


@dataclass(frozen=True)
class Mixture:
    centres: np.ndarray  # An order in each row.
    shares: np.ndarray
    sharpness: float

    def nearest(self, rankings: Rankings) -> np.ndarray:
        """Each student's likeliest pathway."""
        distances = np.column_stack([rankings.disagreements(centre) for centre in self.centres])
        return np.argmax(np.log(self.shares) - self.sharpness * distances, axis=1)


def fit_mixture(rankings: Rankings, count: int, rng: np.random.Generator) -> tuple[Mixture, float]:
    """The mixture and its score: the log-likelihood, less a charge for each order and for overlap."""
    label = _first_groups(rankings, count, rng)
    normaliser = _log_normaliser(rankings)
    for _ in range(ROUNDS):
        wins = np.array([rankings[label == group].wins() for group in range(count)])
        shares = (np.bincount(label, minlength=count) + 1) / (len(label) + count)
        centres = improve(wins, by_share_won(wins))
        distances = np.column_stack([rankings.disagreements(centre) for centre in centres])
        best = np.argmax(-SHARPNESSES * distances[np.arange(len(label)), label].sum() - normaliser)
        joint = np.log(shares) - SHARPNESSES[best] * distances
        label, before = joint.argmax(axis=1), label
        if (label != before).mean() < 0.005:
            break
    size = rankings.rank.shape[1]
    charge = count * (np.log(np.arange(1, size + 1)).sum() + np.log(len(label)) / 2)
    # Counting each student under their likeliest pathway alone is what charges for overlap.
    score = joint.max(axis=1).sum() - normaliser[best] - charge
    return Mixture(centres, shares, float(SHARPNESSES[best])), float(score)


def _log_normaliser(rankings: Rankings) -> np.ndarray:
    """For each sharpness, summed over students. With ties it is a q-multinomial coefficient, and exact."""
    size = rankings.rank.shape[1]
    student, _ = np.nonzero(rankings.present)
    ties = np.bincount(student * 2 * size + (2 * rankings.rank[rankings.present] - 1).astype(int))
    lengths = np.bincount(rankings.present.sum(axis=1), minlength=size + 1) - np.bincount(ties, minlength=size + 1)
    log_factorials = np.log(-np.expm1(-SHARPNESSES[:, None] * np.arange(1, size + 1))).cumsum(axis=1)
    return log_factorials @ lengths[1:]


def _first_groups(rankings: Rankings, count: int, rng: np.random.Generator) -> np.ndarray:
    """k-means on the leading directions in which rankings differ from the class's."""
    if count == 1:
        return np.zeros(len(rankings.rank), dtype=int)
    usual = rankings.height.sum(axis=0) / np.maximum(rankings.present.sum(axis=0), 1)
    departure = (rankings.height - usual) * rankings.present
    points = departure @ np.linalg.eigh(departure.T @ departure)[1][:, 1 - count :]
    means = points[rng.integers(len(points), size=(STARTS, count))]
    for _ in range(START_ROUNDS):
        far = (means**2).sum(axis=2)[:, :, None] - 2 * means @ points.T
        label = far.argmin(axis=1)
        member = (label[:, None, :] == np.arange(count)[:, None]).astype(float)
        means = member @ points / np.maximum(member.sum(axis=2, keepdims=True), 1)
    return label[far.min(axis=1).sum(axis=1).argmin()]
