"""The most doubt that there can be. Where marks scatter little, the levels behind them can scatter no more."""

import numpy as np

from analytics.methods.arrays import Array
from analytics.methods.estimators.kenmap.evidence import Signals

# With one mark in a skill, no data can tell how much of its error is the level and how much is luck.
LEVEL_SHARE = 0.5
SCATTER_PRIOR = 0.5
# A level stays put during a sitting, so up to this many more of its answers count. Outside one, only the last does.
SITTING_ANSWERS = 4


class Ceiling:
    def __init__(self, signals: Signals, squared_errors: Array, spread: Array, in_sittings: float) -> None:
        """From the errors on single answers, and the `spread` that right-or-wrong answers would have."""
        cold = signals.answers == 0
        share = (squared_errors[cold].sum() + SCATTER_PRIOR) / (spread[cold].sum() + SCATTER_PRIOR)
        # Right-or-wrong answers scatter alike whatever the levels are, so a share near 1 bounds nothing.
        self.scatter = share / max(1 - share**2, 1e-3)
        self.cold_variance = signals.variance[cold].mean()
        self.most_answers = 1 + SITTING_ANSWERS * in_sittings

    def variance(self, signals: Signals, spread: Array, extra: Array) -> Array:
        """In log-odds. However a scatter splits into level and luck, n answers leave at most 1 / (1 + √n)² of it."""
        warm = 1 / (1 + np.sqrt(np.minimum(signals.answers, self.most_answers))) ** 2
        left = np.where(signals.answers > 0, warm, LEVEL_SHARE * signals.variance / self.cold_variance)
        return self.scatter * (left / spread + extra)
