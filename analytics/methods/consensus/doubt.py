"""How far a consensus can be trusted: whether students share any order, and how much each rank could move."""

import numpy as np
from scipy.special import chdtrc

from analytics.methods.consensus.search import by_share_won, improve
from analytics.methods.rankings.ranks import Rankings

RESAMPLES = 200
MOST_CELLS = 6_000_000  # Of a stack of pair counts. With many skills there are fewer resamples, down to a floor.
FEWEST_RESAMPLES = 40
FEWEST_STUDENTS = 5


def chance_of_no_order(rankings: Rankings) -> float:
    """The p-value of the Skillings-Mack test, with ties, against rankings that are all random."""
    rankings = rankings[rankings.informative]
    if len(rankings.rank) < FEWEST_STUDENTS:
        return 1.0
    height, present = rankings.height, rankings.present.astype(float)
    sizes = present.sum(axis=1, keepdims=True)
    spread = present * (height**2).sum(axis=1, keepdims=True) / (sizes - 1)
    values, vectors = np.linalg.eigh(np.diag(spread.sum(axis=0)) - (spread / sizes).T @ present)
    free = values > 1e-9 * values.max()
    return float(chdtrc(free.sum(), ((height.sum(axis=0) @ vectors[:, free]) ** 2 / values[free]).sum()))


def rank_intervals(
    rankings: Rankings, order: np.ndarray, seed: int = 0, *, thorough: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """The first and last rank of each skill's 90% bootstrap interval. A large class is resampled in random groups.

    Unless `thorough`, each resample is ordered by its first guess, with no search.
    """
    rng = np.random.default_rng(seed)
    rankings, size = rankings[rankings.informative], len(order)
    first, last = np.ones(size, dtype=int), np.full(size, size)
    if len(rankings.rank) < FEWEST_STUDENTS:
        return first, last
    resamples = int(np.clip(MOST_CELLS // size**2, FEWEST_RESAMPLES, RESAMPLES))
    groups = np.array_split(rng.permutation(len(rankings.rank)), min(len(rankings.rank), resamples))
    wins = np.array([rankings[group].wins().ravel() for group in groups], dtype=np.float32)
    drawn = rng.multinomial(len(groups), np.full(len(groups), 1 / len(groups)), resamples).astype(np.float32)
    stack = (drawn @ wins).reshape(resamples, size, size)
    guesses = by_share_won(stack)
    ranks = np.argsort(improve(stack, guesses) if thorough else guesses, axis=1) + 1
    rank = np.argsort(order) + 1
    low = np.minimum(np.quantile(ranks, 0.05, axis=0, method="lower"), rank)
    high = np.maximum(np.quantile(ranks, 0.95, axis=0, method="higher"), rank)
    # Resampling two or three students only repeats them, which would look like certainty.
    known = rankings.present.sum(axis=0) >= FEWEST_STUDENTS
    return np.where(known, low, first), np.where(known, high, last)
