"""How much students differ, overall and skill by skill, and which skills go together beyond overall ability."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.methods.arrays import Array, logit

SOURCES = 12
FOLDS = 5
# Variances in squared log-odds that hold until the data outweighs them.
USUAL_OVERALL, USUAL_SPECIFIC, USUAL_WEIGHT = 0.4, 0.35, 30.0
COVARIANCE_PRIOR = 100.0
THRESHOLD = 0.25


class Tally(NamedTuple):
    """Weighted sums over a cell's answers."""

    weight: Array
    score: Array
    expected: Array  # of a typical student on the same questions
    noise: Array  # the variance of `score`

    def information(self) -> Array:
        """The precision with which the answers measure the student's log-odds."""
        return (self.expected * (self.weight - self.expected) / (self.weight + 1e-12)) ** 2 / (self.noise + 1e-12)

    def lead(self, variance: Array | float) -> Array:
        """The student's log-odds above a typical student's, under a beta prior of this variance in log-odds."""
        trust = variance * self.information()
        typical = (self.expected + 1e-12) / (self.weight + 2e-12)
        return logit((typical + trust * self.score / (self.weight + 1e-12)) / (1 + trust)) - logit(typical)


@dataclass(frozen=True)
class Spread:
    overall: float
    specific: float

    def message(self, tally: Tally) -> tuple[Array, Array]:
        """What a cell says about the student's other skills: a precision, and the lead times that precision."""
        information, total = tally.information(), self.overall + self.specific
        damping = 1 + self.specific * information
        return information / damping, tally.lead(total) * (information + 1 / total) / damping


@dataclass(frozen=True)
class Relations:
    """Arrays of folds by targets by sources. The last fold learns from everyone, and the last target has no source."""

    sources: Array
    covariances: Array


def learn_spread(residuals: Array, squares: Array, weights: Array, weight_squares: Array) -> Spread:
    """By moments, from students-by-skills sums: answers of one cell share both variances, other pairs only one."""
    damping = 1 / (1 + (USUAL_OVERALL + USUAL_SPECIFIC) * weights)
    balance = 1 / (1 + USUAL_OVERALL * (weights * damping).sum(axis=1))

    def across(values: Array) -> float:
        return (balance * ((values * damping).sum(axis=1) ** 2 - ((values * damping) ** 2).sum(axis=1))).sum()

    def within(values: Array, squared: Array) -> float:
        return ((values**2 - squared) * damping**2).sum()

    overall = (across(residuals) + USUAL_WEIGHT * USUAL_OVERALL) / (across(weights) + USUAL_WEIGHT)
    pairs = within(weights, weight_squares)
    specific = (within(residuals, squares) - overall * pairs + USUAL_WEIGHT * USUAL_SPECIFIC) / (pairs + USUAL_WEIGHT)
    return Spread(float(np.clip(overall, 0.02, 4)), float(np.clip(specific, 0.03, 4)))


def learn_relations(spread: Spread, tally: Tally, fold: Array, named: Array) -> Relations:
    """Covariances that chance could explain are dropped, and so are negative ones: doing well never counts against."""
    precision, pull = spread.message(tally)
    overall = pull.sum(axis=1) / (precision.sum(axis=1) + 1 / spread.overall)
    rest = (pull - overall[:, None] * precision) * named
    sums = np.array(
        [[part[fold == f].T @ part[fold == f] for part in (rest, precision, rest**2)] for f in range(FOLDS)]
    )
    sums = sums.sum(axis=0) - np.concatenate([sums, 0 * sums[:1]])
    products, support, noise = sums.swapaxes(0, 1)
    found = np.maximum(products - THRESHOLD * np.sqrt(np.maximum(noise, 0)), 0) / (support + COVARIANCE_PRIOR)
    found = np.pad(found * (1 - np.eye(len(named))), ((0, 0), (0, 1), (0, 0)))
    sources = np.argsort(-found.round(9), axis=2, kind="stable")[:, :, :SOURCES]
    return Relations(sources, np.take_along_axis(found, sources, axis=2))
