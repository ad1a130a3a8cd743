"""Fits the safe score's weights to a course's post-tests, and tests them on students whom they have not seen."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from analytics.methods.dialogs import regression
from analytics.methods.dialogs.scores import LIMITS, PUBLISHED, Weights, with_scores

MIN_STUDENTS = 10


def fit_weights(pairs: pd.DataFrame) -> Weights:
    """Least squares in which hints and prompts can only cost, and only earned length can add."""
    from scipy.optimize import nnls

    values = np.column_stack([pairs.match, -pairs.hints, -pairs.prompts, pairs.earned_length])
    match, *others = nnls(values - values.mean(axis=0), (pairs.post - pairs.post.mean()).to_numpy())[0]
    if match < 1e-9:
        return PUBLISHED  # The match foretells nothing here, so nothing can be weighed against it.
    return Weights(*(float(min(value / match, most)) for value, most in zip(others, LIMITS.values(), strict=True)))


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
