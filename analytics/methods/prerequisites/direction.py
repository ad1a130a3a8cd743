"""Whether more students really have the earlier skill of a pair than the later one.

Mastery is not seen but fitted. Where the answers draw no clear line between having a skill and lacking it, the fit
may draw it anywhere, and a lead that rests on such a line is no evidence of an order.
"""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from analytics.methods.prerequisites.mastery import DESIGN, LINE_PRECISION, Mastery

RATE_PRECISION = 0.5


def reversal_chance(fits: list[Mastery], edges: pd.DataFrame) -> pd.Series:
    """McNemar's one-sided p-value for each edge, allowing for the doubt about where mastery begins."""
    students = sum(fit.answered.sum(axis=0) for fit in fits)
    doubt = sum(_doubt(fit) for fit in fits) / np.maximum(students, 1) ** 2
    lead, differing = edges["only_before"] - edges["only_after"], edges["only_before"] + edges["only_after"]
    return ndtr(-lead / np.sqrt(differing + edges["students"] ** 2 * (doubt[edges["before"]] + doubt[edges["after"]])))


def _doubt(fit: Mastery) -> np.ndarray:
    """Per skill, the variance of its number of masters, beyond what it would be if mastery were seen."""
    weight = fit.ability[:, :, None] * fit.answered[:, None, :]
    pulls = np.concatenate([np.einsum("sqk,qa->ask", weight * (fit.mastered - fit.expected), DESIGN), fit.rate_pulls])
    information = np.einsum("ask,bsk->kab", pulls, pulls) + np.diag([*LINE_PRECISION, RATE_PRECISION, RATE_PRECISION])
    # How the number of masters changes with the line's two terms. The first is also its variance when they are seen.
    slope = (weight.sum(axis=0) * fit.line * (1 - fit.line)).T @ DESIGN
    variance = np.einsum("ka,kab,kb->k", slope, np.linalg.inv(information)[:, :2, :2], slope)
    return np.maximum(variance - slope[:, 0], 0)
