"""The bands that estimates are shown in."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr

from analytics.methods.arrays import logit
from analytics.methods.estimators.base import Z_90
from tutoring.models import Course


class Band(NamedTuple):
    key: str
    title: str
    colour: str


BANDS = [
    Band("help", "Needs help", "#ef9455"),
    Band("developing", "Developing", "#f6e3a1"),
    Band("mastered", "Mastered", "#7fb2de"),
    Band("unsure", "Too early to say", "#dfe3e8"),
]
HELP, DEVELOPING, MASTERED, UNSURE = range(4)


def band_codes(course: Course, estimate: Any, low: Any, high: Any) -> np.ndarray:
    """Places in `BANDS`. An estimate is too vague for any if its interval reaches into all three, and its own band
    is likelier wrong than right. Whole percentages are compared, so that the band always agrees with the number shown.
    """
    estimate, low, high = (np.rint(100 * np.asarray(shares, dtype=float)) for shares in (estimate, low, high))
    lower, upper = round(100 * course.developing_from, 6), round(100 * course.mastered_from, 6)
    codes, wide = np.array((estimate >= lower).astype(int) + (estimate >= upper)), (low < lower) & (high >= upper)
    if not wide.any():
        return codes
    # The level is taken to be normal in log-odds.
    start, end, *cuts = (logit(np.clip(each, 0.5, 99.5) / 100) for each in (low[wide], high[wide], lower, upper))
    below = [0, *(ndtr(Z_90 * (2 * cut - start - end) / np.maximum(end - start, 1e-9)) for cut in cuts), 1]
    chance = np.choose(codes[wide], below[1:]) - np.choose(codes[wide], below[:-1])
    codes[wide] = np.where(chance < 0.5, UNSURE, codes[wide])
    return codes


def with_bands(course: Course, estimates: pd.DataFrame) -> pd.DataFrame:
    """Add `band`, in words. Its category codes are places in `BANDS`."""
    codes = np.where(
        estimates.estimate.isna(), -1, band_codes(course, estimates.estimate, estimates.low, estimates.high)
    )
    return estimates.assign(band=pd.Categorical.from_codes(codes, [band.title for band in BANDS]))


def band_counts(codes: pd.Series, answers: pd.Series) -> list[tuple[Band, int, int]]:
    """Each band with its number of estimates, and how many of those are predicted."""
    counts = (np.bincount(chosen, minlength=len(BANDS)).tolist() for chosen in (codes, codes[answers == 0]))
    return list(zip(BANDS, *counts, strict=True))
