"""Intervals: the Bayesian model's doubt, rescaled to the errors that the estimates really make."""

import numpy as np

from analytics.methods.arrays import Array, sigmoid
from analytics.methods.encoding import Encoded
from analytics.methods.estimators.base import Z_90
from analytics.methods.estimators.kenmap.ceiling import Ceiling
from analytics.methods.estimators.kenmap.evidence import Signals
from analytics.methods.estimators.kenmap.regression import bounded_minimum
from analytics.methods.estimators.kenmap.weights import Odds, Outcomes

# These were set so that the intervals hold the truth 90% of the time in `benchmarks.intervals --seed 0`.
PRIOR, PENALTY, LEAST = np.array([3.4, 0.95, 0.03, 0.0]), 0.03, np.array([0.02, 0.02, 0.0, 0.0])
STRETCH = 4.5
# Part of an error is what the student learnt during the next answers, and no doubt about now. In a sitting less is.
SCALE, SITTING_SCALE = 0.65, np.array([0.92, 0.8, 0.8, 0.8])
SMALL_CLASS = 5.3  # A model learnt from so many students has twice the variance.
EXTRA_SCALE = 1.45
COLD_FLOOR, WARM_FLOOR = 0.075, 0.12


class Doubt:
    def __init__(self, signals: Signals, odds: Odds, outcomes: Outcomes, data: Encoded) -> None:
        """Regresses the squared errors, less the part that is the luck of the answers, on the sources of doubt."""
        estimate, usable = sigmoid(odds.total()), outcomes.count > 1
        error = (outcomes.score - outcomes.expected) - (
            estimate - sigmoid(odds.total() - odds.own - odds.overall - odds.related)
        )
        spread = estimate * (1 - estimate)
        columns = (_sources(signals) * spread**2)[:, usable]
        weighted = columns * ((outcomes.count - 1) / (spread + 0.05))[usable]
        target = weighted @ (error**2 - outcomes.luck)[usable] + PENALTY * PRIOR
        weights = bounded_minimum(weighted @ columns.T + PENALTY * np.eye(len(PRIOR)), target, LEAST)
        in_sittings = 1 - data.alone.mean()
        scale = SCALE + (SITTING_SCALE - SCALE) * in_sittings
        self.weights = weights * scale * (1 + SMALL_CLASS / len(data.students))
        self.ceiling = Ceiling(signals, error**2 + outcomes.luck * (outcomes.count - 1), spread, in_sittings)

    def interval(self, signals: Signals, odds: Array, extra: Array) -> tuple[Array, Array]:
        """The central 90% of a normal in log-odds, whose mean and variance as a score are the estimate's."""
        spread, extra = sigmoid(odds) * sigmoid(-odds), EXTRA_SCALE * extra
        variance = self.weights @ _sources(signals)
        variance = variance * (1 + STRETCH * variance * spread) + extra
        variance += np.where(signals.answers > 0, WARM_FLOOR, COLD_FLOOR)
        variance = np.minimum(variance, self.ceiling.variance(signals, spread, extra))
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
