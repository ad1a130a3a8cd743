"""How surely each student follows each pathway.

A ranking forgets how many answers each place rests on, so this is judged on scores: the log-odds of a right answer are
the student's own level plus the pathway's level in the skill. A student never counts towards the levels that they are
compared with.
"""

import numpy as np
from scipy.optimize import nnls
from scipy.special import softmax

from analytics.methods.arrays import sigmoid

SWEEPS = 3
PRECISION = 0.1  # Keeps levels finite where every answer is right, or none is.
LEAST_NOISE = 0.01


def membership(averages: np.ndarray, counts: np.ndarray, label: np.ndarray, pathways: int) -> np.ndarray:
    """Students by pathways: the chance of following each, where `label` is the best guess so far."""
    member = (label[:, None] == np.arange(pathways)).astype(np.float32)
    score, counts = np.nan_to_num(averages).astype(np.float32), counts.astype(np.float32)
    own, levels = np.zeros((len(score), 1), np.float32), np.zeros((pathways, score.shape[1]), np.float32)
    weight = np.sqrt(counts)
    for sweep in range(2 * SWEEPS):
        if sweep == SWEEPS:
            weight = _weights(score, counts, sigmoid(own + levels[label]))
        own = _own_step(own, levels[label], score, weight)
        surplus, information = _slopes(own + levels[label], score, weight)
        precision = member.T @ information + PRECISION
        levels += np.clip((member.T @ surplus - PRECISION * levels) / precision, -1, 1)

    surplus, information = _slopes(own + levels[label], score, weight)
    precision = member.T @ information + PRECISION
    left_out = levels[label] - surplus / (precision[label] - information)
    pooled = ((precision * levels).sum(axis=0) - surplus - information * levels[label]) / (
        precision.sum(axis=0) - information
    )
    trust = _trust(levels, precision)
    fits = []
    for number in range(pathways):
        level = pooled + trust[number] * (np.where(member[:, [number]], left_out, levels[number]) - pooled)
        best = _own_step(_own_step(own, level, score, weight), level, score, weight)
        logit = best + level
        fits.append((weight * (score * logit - np.log1p(np.exp(logit)))).sum(axis=1) - PRECISION * best[:, 0] ** 2 / 2)
    return softmax(np.log(member.sum(axis=0) + 1, dtype=float) + np.column_stack(fits), axis=1)


def _slopes(logit: np.ndarray, score: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    chance = sigmoid(logit)
    return weight * (score - chance), weight * chance * (1 - chance)


def _own_step(own: np.ndarray, level: np.ndarray, score: np.ndarray, weight: np.ndarray) -> np.ndarray:
    surplus, information = (each.sum(axis=1, keepdims=True) for each in _slopes(own + level, score, weight))
    return own + np.clip((surplus - PRECISION * own) / (information + PRECISION), -1, 1)


def _weights(score: np.ndarray, counts: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """What each average is worth, in answers. Part of its noise fades with more answers, and part is the student's."""
    seen = counts > 0
    if not seen.any():
        return counts
    spread, inverse = (chance * (1 - chance))[seen].astype(float), 1 / counts[seen]
    design = np.column_stack([spread * inverse, spread])
    fading, lasting = nnls(design, (score - chance)[seen] ** 2)[0]
    # The students' own levels have soaked up one average each.
    inflation = seen.sum() / np.maximum(seen.sum() - seen.any(axis=1).sum(), 1)
    return (counts / (inflation * (max(fading, LEAST_NOISE) + lasting * counts))).astype(np.float32)


def _trust(levels: np.ndarray, precision: np.ndarray) -> np.ndarray:
    """The share of each level's distance from the class's that is more than noise."""
    distance = levels - (precision * levels).sum(axis=0) / precision.sum(axis=0)
    distance -= (precision * distance).sum(axis=1, keepdims=True) / precision.sum(axis=1, keepdims=True)
    noise = 1 / precision - 1 / precision.sum(axis=0)
    real = max(((distance**2 - noise) / noise).sum() / (1 / noise).sum(), 0)
    return real / (real + noise)
