"""Relative importance of a regression's predictors: LMG and Pratt, with bootstrap intervals."""

from math import comb

import numpy as np
import pandas as pd

from tutoring.formats.errors import InputError

MAX_PREDICTORS = 16  # LMG visits every subset of them.
RESAMPLES = 1000
LEVEL = 0.9


def lmg(correlations: np.ndarray) -> np.ndarray:
    """Each predictor's gain in R², averaged over all orders of entry.

    `correlations` is a stack of correlation matrices, with the outcome last.
    """
    count = correlations.shape[-1] - 1
    inside = np.arange(2**count) >> np.arange(count)[:, None] & 1
    chance = np.array([1 / (count * comb(count - 1, size)) for size in range(count)] + [0.0])
    size = inside.sum(axis=0)
    signed = np.where(inside, chance[size - 1], -chance[size])
    step = max(1, 2**17 >> count)
    return np.concatenate(
        [(signed @ _all_fits(correlations[i : i + step])).T for i in range(0, len(correlations), step)]
    )


def _all_fits(correlations: np.ndarray) -> np.ndarray:
    """R² of every subset. Each step doubles the subsets: without the next predictor, and with it partialled out."""
    left = np.moveaxis(correlations, 0, -1)[:, :, None, :]
    while len(left) > 1:
        pivot, column, rest = left[0, 0], left[1:, 0], left[1:, 1:]
        slope = column / np.where(pivot > 1e-10, pivot, np.inf)  # A predictor that the others determine adds nothing.
        left = np.concatenate([rest, rest - column[:, None] * slope], axis=2)
    return correlations[:, -1, -1] - left[0, 0]


def betas(correlations: np.ndarray) -> np.ndarray:
    inverse = np.linalg.pinv(correlations[:, :-1, :-1], rcond=1e-10, hermitian=True)
    return (inverse @ correlations[:, :-1, -1:])[..., 0]


def pratt(correlations: np.ndarray) -> np.ndarray:
    """Each standardised coefficient times its predictor's correlation with the outcome."""
    return betas(correlations) * correlations[:, :-1, -1]


def importance(
    table: pd.DataFrame,
    outcome: str,
    *,
    groups: pd.Series | None = None,
    unit: str | None = None,
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> pd.DataFrame:
    """predictor, lmg, pratt and beta, with 90% intervals from resampling the rows, or whole `groups` of them.

    With `unit`, also `interpretable`: Pratt over the standard deviation, scaled so that that predictor has 1. It is NaN
    unless that predictor's own value is positive.
    """
    predictors = [name for name in table.columns if name != outcome]
    if not 1 <= len(predictors) <= MAX_PREDICTORS:
        raise InputError(f"Importance takes 1 to {MAX_PREDICTORS} numeric predictors, and there are {len(predictors)}.")
    if len(table) < len(predictors) + 2:
        raise InputError(
            f"{len(predictors)} predictors need {len(predictors) + 2} complete rows, and there are {len(table)}."
        )
    if table[outcome].nunique() < 2:
        raise InputError(f"{outcome} is the same in every row, so there is nothing to explain.")
    codes = np.arange(len(table)) if groups is None else pd.factorize(groups)[0]
    correlations, spreads = _resampled(table[[*predictors, outcome]].to_numpy(float), codes, resamples, seed)
    measures = {"lmg": lmg(correlations), "pratt": pratt(correlations), "beta": betas(correlations)}
    if unit:
        raw = measures["pratt"] / np.where(spreads[:, :-1] > 0, spreads[:, :-1], np.inf)
        scale = raw[:, [predictors.index(unit)]]
        measures["interpretable"] = raw / np.where(scale > 0, scale, np.nan)
    result = pd.DataFrame({"predictor": predictors})
    for name, values in measures.items():
        low, high = pd.DataFrame(values[1:]).quantile([(1 - LEVEL) / 2, (1 + LEVEL) / 2]).to_numpy()
        if np.isnan(values).mean() > (1 - LEVEL) / 2:  # Undefined so often that the interval has no ends.
            low = high = np.nan
        result[name], result[f"{name}_low"], result[f"{name}_high"] = values[0], low, high
    return result


def _resampled(values: np.ndarray, codes: np.ndarray, resamples: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Correlation matrices and standard deviations: first of the data itself, then of each resample."""
    scale = np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), np.inf)
    padded = np.column_stack([np.ones(len(values)), (values - values.mean(axis=0)) / scale])
    random, count = np.random.default_rng(seed), codes.max() + 1
    moments = [padded.T @ padded]
    for _ in range(resamples):
        drawn = np.bincount(random.integers(count, size=count), minlength=count)[codes]
        moments.append((padded.T * drawn) @ padded)
    means = np.array(moments) / np.array(moments)[:, :1, :1]
    covariance = means[:, 1:, 1:] - means[:, 1:, :1] * means[:, :1, 1:]
    variance = np.diagonal(covariance, axis1=1, axis2=2)
    spread = np.sqrt(np.where(variance > 1e-12, variance, 0))
    divisor = np.where(spread > 0, spread, np.inf)
    return covariance / divisor[:, :, None] / divisor[:, None, :], spread * np.where(np.isinf(scale), 0, scale)
