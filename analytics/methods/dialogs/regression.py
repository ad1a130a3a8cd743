"""Correlations and cross-validated fits, for the research analysis."""

import numpy as np
import pandas as pd
lazy from scipy.stats import pearsonr

FOLDS = 10


def correlation(first: pd.Series, second: pd.Series) -> dict[str, float]:
    """Pearson's r, its two-sided p and the number of complete pairs. Where r is undefined it is NaN."""
    both = first.notna() & second.notna()
    first, second = first[both].astype(float), second[both].astype(float)
    if len(first) < 3 or min(first.std(), second.std()) < 1e-9:
        return {"r": np.nan, "p": np.nan, "n": len(first)}
    found = pearsonr(first, second)
    return {"r": float(found.statistic), "p": float(found.pvalue), "n": len(first)}


def folds(students: pd.Series, seed: int = 0) -> np.ndarray:
    """A fold for each row, with all of a student's rows in one."""
    codes, names = pd.factorize(students)
    return (np.random.default_rng(seed).permutation(len(names)) % FOLDS)[codes]


def predict(train: np.ndarray, outcome: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Least squares with an intercept."""
    centre = train.mean(axis=0)
    slopes = np.linalg.lstsq(train - centre, outcome - outcome.mean(), rcond=1e-10)[0]
    return outcome.mean() + (new - centre) @ slopes


def r_squared(outcome: np.ndarray, predicted: np.ndarray) -> float:
    total = float(((outcome - outcome.mean()) ** 2).sum())
    return 1 - float(((outcome - predicted) ** 2).sum()) / total if total > 1e-12 else np.nan


def fit(pairs: pd.DataFrame, predictors: list[str]) -> dict[str, float]:
    """R² for the post-test, in training and on held-out students. NaN where there are too few rows."""
    pairs = pairs.dropna(subset=predictors)
    result = {"training": np.nan, "cross_validated": np.nan, "pairs": len(pairs)}
    if len(pairs) < 2 * len(predictors) + 4 or pairs.student.nunique() < 3:
        return result
    values, outcome, fold = pairs[predictors].to_numpy(float), pairs.post.to_numpy(), folds(pairs.student)
    held_out = np.empty(len(pairs))
    for out in fold == np.unique(fold)[:, None]:
        held_out[out] = predict(values[~out], outcome[~out], values[out])
    training = r_squared(outcome, predict(values, outcome, values))
    return result | {"training": training, "cross_validated": r_squared(outcome, held_out)}
