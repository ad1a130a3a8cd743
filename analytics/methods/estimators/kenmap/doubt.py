"""Intervals: the Bayesian model's doubt, rescaled to the errors that the estimates really make."""

import numpy as np

from analytics.methods.arrays import Array, sigmoid
from analytics.methods.estimators.base import Z_90
from analytics.methods.estimators.kenmap.evidence import Signals
from analytics.methods.estimators.kenmap.regression import bounded_minimum
from analytics.methods.estimators.kenmap.weights import Odds, Outcomes

PRIOR = np.array([1.0, 1.0, 0.0, 0.0])
PENALTY = 0.01


class Doubt:
    def __init__(self, signals: Signals, odds: Odds, outcomes: Outcomes) -> None:
        """Regresses the squared errors, less the part that is the luck of the answers, on the sources of doubt."""
        estimate, usable = sigmoid(odds.total()), outcomes.count > 1
        error = (outcomes.score - outcomes.expected) - (
            estimate - sigmoid(odds.total() - odds.own - odds.overall - odds.related)
        )
        spread = estimate * (1 - estimate)
        columns = (_sources(signals) * spread**2)[:, usable]
        weighted = columns * ((outcomes.count - 1) / (spread + 0.05))[usable]
        target = weighted @ (error**2 - outcomes.luck)[usable] + PENALTY * PRIOR
        self.weights = bounded_minimum(weighted @ columns.T + PENALTY * np.eye(len(PRIOR)), target, PRIOR * 0.3)

    def interval(self, signals: Signals, odds: Array, extra: Array) -> tuple[Array, Array]:
        """The central 90% of a normal in log-odds, whose mean and variance as a score are the estimate's."""
        estimate = sigmoid(odds)
        variance = self.weights @ _sources(signals)
        variance = variance * (1 + 1.5 * variance * estimate * (1 - estimate)) + extra
        centre, reach = odds * np.sqrt(1 + np.pi / 8 * variance), Z_90 * np.sqrt(variance)
        return sigmoid(np.minimum(centre - reach, odds)), sigmoid(np.maximum(centre + reach, odds))


def _sources(signals: Signals) -> Array:
    warm = signals.answers > 0
    return np.array(
        [
            signals.variance * ~warm,
            signals.variance * warm,
            signals.recent_variance * warm * (signals.practice > 0),
            signals.idle / 10,
        ]
    )
