"""The paper's method: for each target skill, a ridge regression on the averages in all other skills."""

import numpy as np

from analytics.methods.arrays import Array
from analytics.methods.estimators.blend import Blend

PENALTIES = np.array([0.3, 1.0, 3.0, 10.0, 30.0, 300.0])


class Ridge(Blend):
    name = "ridge"
    title = "Ridge: the published method, which predicts each skill from the averages in the others"

    def learn_transfer(self, profiles: Array, labelled: Array) -> Array:
        """One penalty serves all skills: the one with the least leave-one-out error."""
        skills = profiles.shape[1]
        weights = np.zeros((len(PENALTIES), skills, skills))
        held_out = np.zeros((len(PENALTIES), *profiles.shape))
        for target in np.flatnonzero(labelled.sum(axis=0) > 1):
            rows = labelled[:, target]
            sources, truth = profiles[rows], profiles[rows, target]
            sources[:, target] = 0
            if len(sources) < skills:
                _, singular, basis = np.linalg.svd(sources, full_matrices=False)
                strength, basis = singular**2, basis.T
            else:
                strength, basis = np.linalg.eigh(sources.T @ sources)
            rotated, inverse = sources @ basis, 1 / (strength + PENALTIES[:, None])
            solution = inverse * (truth @ rotated)
            weights[:, :, target] = solution @ basis.T
            held_out[:, :, target] = weights[:, :, target] @ profiles.T
            held_out[:, rows, target] = truth - (truth - solution @ rotated.T) / (1 - inverse @ (rotated**2).T)
        best = np.argmin([((guess - profiles)[labelled] ** 2).sum().round(9) for guess in held_out])
        self.weights_ = weights[best] * (1 - np.eye(skills))
        return held_out[best]

    def transferred(self, profiles: Array, target: int) -> Array:
        return profiles @ self.weights_[:, target]

    def transfer_weights(self) -> Array:
        return self.weights_

    def source_weights(self) -> Array:
        return self.weights_
