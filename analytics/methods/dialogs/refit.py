"""Fits the safe score's weights to a course's post-tests, and tests them on students whom they have not seen."""

from dataclasses import asdict
from itertools import product

import numpy as np
import pandas as pd
lazy from scipy.optimize import nnls

from analytics.methods.dialogs import regression
from analytics.methods.dialogs.scores import LIMITS, PUBLISHED, Weights, with_scores

MIN_STUDENTS = 10


def fit_weights(pairs: pd.DataFrame) -> Weights:
    """Least squares in which hints and prompts can only cost, and only earned length can add."""
    # The weights within their limits are the mixtures of these extremes.
    extremes = np.array(list(product(*((0, most) for most in LIMITS.values()))))
    scores = (
        pairs[["match"]].to_numpy() + np.column_stack([-pairs.hints, -pairs.prompts, pairs.earned_length]) @ extremes.T
    )
    shares = nnls(scores - scores.mean(axis=0), (pairs.post - pairs.post.mean()).to_numpy())[0]
    if shares.sum() < 1e-9:
        return PUBLISHED  # No weights make the score foretell anything here.
    return Weights(*np.minimum(shares @ extremes / shares.sum(), extremes[-1]).tolist())


def compare(pairs: pd.DataFrame) -> pd.DataFrame:
    """The standard and the refitted weights, each with its cross-validated R², and whether the refitted ones win."""
    outcome, fold = pairs.post.to_numpy(), regression.folds(pairs.student)
    held_out = np.empty((2, len(pairs)))
    for out in fold == np.unique(fold)[:, None]:
        for row, weights in enumerate((PUBLISHED, fit_weights(pairs[~out]))):
            score = with_scores(pairs, weights)[["score"]].to_numpy()
            held_out[row, out] = regression.predict(score[~out], outcome[~out], score[out])
    standard, refitted = (regression.r_squared(outcome, predicted) for predicted in held_out)
    weights = fit_weights(pairs)
    wins = pairs.student.nunique() >= MIN_STUDENTS and weights != PUBLISHED and refitted > max(standard, 0)
    return pd.DataFrame(
        [
            {"weights": "standard", **asdict(PUBLISHED), "cross_validated": standard, "wins": not wins},
            {"weights": "refitted", **asdict(weights), "cross_validated": refitted, "wins": wins},
        ]
    )
