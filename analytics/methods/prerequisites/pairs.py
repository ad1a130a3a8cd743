"""What a fitted mastery model says about pairs of skills."""

import numpy as np

from analytics.methods.prerequisites.mastery import Mastery

TABLE_ROUNDS = 30
CELLS_AT_ONCE = 50_000


def pair_sums(fit: Mastery, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """[i, j] sums first[i] * second[j] over the students who answered both, averaging over their ability."""
    root = np.sqrt(fit.ability)[:, :, None] * fit.answered[:, None, :]
    skills = fit.answered.shape[1]
    return ((root * first).reshape(-1, skills).T @ (root * second).reshape(-1, skills)).astype(float)


def association(fits: list[Mastery]) -> np.ndarray:
    """[i, j] is the score test's z for mastery of j going with mastery of i, beyond what the model explains."""
    score, variance = np.zeros(1), np.full(1, 1e-9)
    for fit in fits:
        weight = fit.ability[:, :, None] * fit.answered[:, None, :]
        by_ability = (weight * fit.expected).sum(axis=0) / (weight.sum(axis=0) + 1e-9)
        before, after = fit.mastered - by_ability, fit.mastered - fit.expected
        score = score + pair_sums(fit, before, after)
        variance = variance + pair_sums(fit, before**2, after**2)
    return score / np.sqrt(variance)


def plain_association(fits: list[Mastery]) -> np.ndarray:
    """The same z with no allowance for ability, from each skill's own answers alone."""
    residuals = []
    for fit in fits:
        usual = (fit.chance * fit.answered).sum(axis=0) / np.maximum(fit.answered.sum(axis=0), 1)
        residuals.append((usual * fit.odds / (usual * fit.odds + 1 - usual) - usual) * fit.answered)
    residual = np.concatenate(residuals)
    return residual.T @ residual / np.sqrt((residual**2).T @ residual**2 + 1e-9)


def tables(fits: list[Mastery], pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pair, the 2 by 2 counts of students by mastery: as found, and as ability alone predicts."""
    students = sum(len(fit.answered) for fit in fits)
    parts = [_tables(fits, some) for some in np.array_split(pairs, 1 + len(pairs) * students // CELLS_AT_ONCE)]
    return np.concatenate([found for found, _ in parts]), np.concatenate([predicted for _, predicted in parts])


def _tables(fits: list[Mastery], pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Tilts each of the four cells until the answers are likeliest."""
    prior, likelihood, both = (np.concatenate(p, axis=-1) for p in zip(*(_cells(f, pairs) for f in fits), strict=True))
    joint = prior * likelihood
    tilt = np.ones((len(pairs), 1, 4), dtype=np.float32)
    for _ in range(TABLE_ROUNDS):
        found = tilt * ((both / (tilt @ joint)) @ joint.swapaxes(1, 2))
        fitted = tilt * ((both / (tilt @ prior)) @ prior.swapaxes(1, 2))
        tilt = tilt * ((found + 0.05) / (fitted + 0.05))
    # The prediction keeps the margins that were found, and takes out only the association.
    found, tilt = found.reshape(-1, 2, 2), np.ones((len(pairs), 2, 2), dtype=np.float32)
    for axis in (1, 2) * 6:
        flat = tilt.reshape(-1, 1, 4)
        predicted = (flat * ((both / (flat @ prior)) @ prior.swapaxes(1, 2))).reshape(-1, 2, 2)
        tilt = tilt * (found.sum(axis, keepdims=True) + 1e-6) / (predicted.sum(axis, keepdims=True) + 1e-6)
    return found, predicted


def _cells(fit: Mastery, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs by cells by students: each cell's chance from the other skills, and its likelihood. Then who has both."""
    odds, expected = fit.odds.T[pairs], fit.line.T[pairs]
    own = expected[:, :, :, None] * (odds[:, :, None, :] - 1) + 1
    ability = fit.ability.T / own.prod(axis=1)
    ability /= ability.sum(axis=1, keepdims=True)
    chances, likelihoods = np.stack([1 - expected, expected], axis=2), np.stack([np.ones_like(odds), odds], axis=2)
    cells = (chances[:, 0, :, None] * chances[:, 1, None, :]).reshape(len(pairs), 4, fit.ability.shape[1])
    likelihood = (likelihoods[:, 0, :, None] * likelihoods[:, 1, None, :]).reshape(len(pairs), 4, len(fit.odds))
    return cells @ ability, likelihood, fit.answered.T[pairs].all(axis=1, keepdims=True)
