"""The paper's two comparisons that predict a skill from students who are alike in the other skills."""

import numpy as np

from analytics.methods.arrays import Array
from analytics.methods.estimators.blend import Blend

# Squared bandwidths to try, as shares of the mean squared distance between students.
BANDWIDTHS = (0.03, 0.1, 0.3, 1.0)
SPREAD = 0.5


def _distances(profiles: Array, others: Array, target: int) -> Array:
    """Squared Euclidean distances over all skills but the target."""
    profiles = profiles.copy()
    profiles[:, target] = 0
    lengths = (others**2).sum(axis=1) - others[:, target] ** 2
    return (profiles**2).sum(axis=1)[:, None] + lengths - 2 * profiles @ others.T


def _kernel(distances: Array, bandwidth: float) -> Array:
    return np.exp(np.maximum((distances.min(axis=1, keepdims=True) - distances) / bandwidth, -60))


class NadarayaWatson(Blend):
    name = "nadaraya-watson"
    title = "Nadaraya-Watson: the average of students who are alike in the other skills"
    most_students = 400

    def labels(self, distances: Array, values: Array, labelled: Array) -> tuple[Array, Array]:
        """What each student passes on to those near them: a weighted value, and its weight."""
        return values * labelled, labelled

    def learn_transfer(self, profiles: Array, labelled: Array) -> Array:
        self.profiles_ = profiles
        self.values_, self.masses_ = np.zeros((2, *profiles.shape))
        bandwidths = np.array(BANDWIDTHS) * max(2 * profiles.var(axis=0).sum(), 1e-6)
        held_out = np.zeros((len(bandwidths), *profiles.shape))
        targets = np.flatnonzero(labelled.sum(axis=0) > 1).tolist()
        apart = np.diag(np.full(len(profiles), 1e9))
        for target in targets:
            rows = labelled[:, target]
            distances = (_distances(profiles, profiles, target) + apart)[:, rows]
            for guess, bandwidth in zip(held_out, bandwidths, strict=True):
                near = _kernel(distances, bandwidth)
                guess[:, target] = near @ profiles[rows, target] / near.sum(axis=1)
        best = np.argmin([((guess - profiles)[labelled] ** 2).sum().round(9) for guess in held_out])
        self.bandwidth_ = bandwidths[best]
        for target in targets:
            distances = _distances(profiles, profiles, target) + apart
            self.values_[:, target], self.masses_[:, target] = self.labels(
                distances, profiles[:, target], labelled[:, target]
            )
        return held_out[best]

    def transferred(self, profiles: Array, target: int) -> Array:
        rows = self.masses_[:, target] > 0
        if not rows.any():
            return np.zeros(len(profiles))
        near = _kernel(_distances(profiles, self.profiles_[rows], target), self.bandwidth_)
        shift = near @ self.values_[rows, target] / (near @ self.masses_[rows, target])
        return np.where(np.delete(profiles, target, axis=1).any(axis=1), shift, 0)


class LocalGlobalConsistency(NadarayaWatson):
    """Zhou et al. (2004). Levels first spread through the graph of all students, labelled or not."""

    name = "llgc"
    title = "Local and global consistency: levels spread through a network of alike students"

    def labels(self, distances: Array, values: Array, labelled: Array) -> tuple[Array, Array]:
        graph = np.exp(-np.minimum(distances / self.bandwidth_, 60))
        scale = 1 / np.sqrt(graph.sum(axis=1))
        system = np.eye(len(graph)) - SPREAD * scale[:, None] * graph * scale
        spread = np.linalg.solve(system, np.column_stack([values * labelled, labelled])) * scale[:, None]
        return spread[:, 0], spread[:, 1]
