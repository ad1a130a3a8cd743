"""What two groups must show before they are called different pathways.

A mixture always fits a little better than one order, because students differ in ways that a Mallows model lacks.
"""

import numpy as np
from scipy.special import bdtr

from analytics.methods.rankings.ranks import Rankings

FEWEST_STUDENTS = 5
FEWEST_OPPOSED = 0.1  # The share of pairs of skills on which the groups' clear majorities are opposite.
VALLEY_DEPTH = 0.6
VALLEY_CHANCE = 0.05


def distinct(one: Rankings, other: Rankings) -> bool:
    if min(len(one.rank), len(other.rank)) < FEWEST_STUDENTS:
        return False
    return _opposed(one, other) >= FEWEST_OPPOSED and _valley(one, other)


def _opposed(one: Rankings, other: Rankings) -> float:
    """Strong and weak students differ in their ties, but not in which way they put a pair."""
    leans = []
    for group in (one, other):
        wins, present = group.wins(), group.present.astype(np.float32)
        both = present.T @ present
        leans.append(np.where(both >= 3, (wins - wins.T) / np.maximum(both, 1), np.nan))
    compared = np.triu(~np.isnan(leans[0] + leans[1]), 1).sum()
    return float(((leans[0] > 0.25) & (leans[1] < -0.25)).sum() / max(compared, 1))


def _valley(one: Rankings, other: Rankings) -> bool:
    """Whether clearly fewer students lie between the two groups than in the middle of either."""
    near, far = 1 - _position(one, other), _position(other, one)
    low, high = np.median(near), np.median(far)
    if not high > low:
        return False
    line = (np.concatenate([near, far]) - low) / (high - low)
    for between, reach in ((0.5, 0.25), (0.4, 0.15), (0.6, 0.15)):
        left, middle, right = ((np.abs(line - centre) < reach).sum() for centre in (0, between, 1))
        peak = min(left, right)
        if middle <= VALLEY_DEPTH * peak and bdtr(middle, middle + peak, 0.5) < VALLEY_CHANCE:
            return True
    return False


def _position(own: Rankings, other: Rankings) -> np.ndarray:
    """Each student's place on the line from the other group (0) to their own (1), with themselves left out of it."""
    own_count, other_count = own.present.sum(axis=0) - own.present, other.present.sum(axis=0)
    usable = own.present & (own_count > 0) & (other_count > 0)
    theirs = other.height.sum(axis=0) / np.maximum(other_count, 1)
    ours = (own.height.sum(axis=0) - own.height) / np.maximum(own_count, 1)
    direction = (ours - theirs) * usable
    direction -= usable * direction.sum(axis=1, keepdims=True) / np.maximum(usable.sum(axis=1, keepdims=True), 1)
    weight = (direction**2).sum(axis=1)
    return ((own.height - theirs) * direction).sum(axis=1) / np.maximum(weight, 1e-9)
