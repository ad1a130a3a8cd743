"""The penalised regressions that weigh the signals."""

import numpy as np

from analytics.methods.arrays import Array, sigmoid

NEWTON_STEPS = 5
CASES_AT_ONCE = 4000  # So many stay in the processor's cache.


def bounded_minimum(curvature: Array, target: Array, floor: Array) -> Array:
    """Minimises x' curvature x / 2 - target' x over x >= floor, by swapping the bound that is most wrong."""
    held = np.zeros(len(target), bool)
    for _ in range(4 * len(target)):
        best = np.where(held, floor, 0)
        best[~held] = np.linalg.solve(curvature[~held][:, ~held], (target - curvature @ best)[~held])
        wrong = np.where(held, (target - curvature @ best) / np.diag(curvature), floor - best)
        if wrong.max() < 1e-10:
            break
        held[wrong.argmax()] ^= True
    return np.maximum(best, floor)


def logistic(columns: Array, truth: Array, offset: Array, prior: Array, penalty: Array, floor: Array) -> Array:
    """Weights of `columns` (one row each) for a truth from 0 to 1, drawn towards `prior` and no less than `floor`."""
    weights = prior
    for _ in range(NEWTON_STEPS):
        curvature, gradient = np.diag(penalty), penalty * (prior - weights)
        for start in range(0, len(truth), CASES_AT_ONCE):
            some = slice(start, start + CASES_AT_ONCE)
            chance = sigmoid(offset[some] + weights @ columns[:, some])
            scaled = columns[:, some] * np.sqrt(np.maximum(chance * (1 - chance), 0.02))
            curvature += scaled @ scaled.T
            gradient += columns[:, some] @ (truth[some] - chance)
        weights = bounded_minimum(curvature, gradient + curvature @ weights, floor)
    return weights


def group_effects(terms: list[tuple[Array, int, Array, float]], truth: Array, odds: Array) -> list[Array]:
    """For each term (codes, number of groups, values, prior variance), an effect per group on top of `odds`."""
    effects = [np.zeros(size) for _, size, _, _ in terms]
    for _ in range(3):
        for effect, (codes, size, values, variance) in zip(effects, terms, strict=True):
            chance = sigmoid(odds)
            gradient = np.bincount(codes, (truth - chance) * values, size) - effect / variance
            step = gradient / (np.bincount(codes, chance * (1 - chance) * values**2, size) + 1 / variance)
            effect += np.clip(step, -0.7, 0.7)
            odds = odds + np.clip(step, -0.7, 0.7)[codes] * values
    return effects
