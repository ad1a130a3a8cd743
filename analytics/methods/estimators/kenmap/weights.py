"""How much each signal counts, learnt from how students went on to do in the skill."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.methods.arrays import Array, logit
from analytics.methods.estimators.kenmap.difficulty import Difficulty
from analytics.methods.estimators.kenmap.evidence import Signals
from analytics.methods.estimators.kenmap.places import Places
from analytics.methods.estimators.kenmap.regression import group_effects, logistic

PENALTY = 30.0
CURVE_PENALTY = 100.0
PLACE_VARIANCE, SKILL_VARIANCE = 0.05, 0.03
OWN_VARIANCE, CONTEXT_VARIANCE = 0.1, 0.05


@dataclass(frozen=True)
class Outcomes:
    """Per query, the student's next few answers in the skill."""

    count: Array
    score: Array  # their mean
    expected: Array  # a typical student's mean on the same questions
    luck: Array  # the variance that chance adds to `score`


class Odds(NamedTuple):
    """Log-odds that add up to an estimate's."""

    typical: Array  # a typical student's, after the same practice
    stage: Array  # how much easier than usual the skill is from this place in the course
    own: Array
    overall: Array
    related: Array

    def total(self) -> Array:
        return self.typical + self.stage + self.own + self.overall + self.related


class Weights:
    """With little data they stay at the Bayesian model's. None is negative, so a better score never counts against."""

    def __init__(self, difficulty: Difficulty, signals: Signals, outcomes: Outcomes) -> None:
        self.difficulty = difficulty
        skills, skill = len(difficulty.start), difficulty.known(signals.skill)
        typical = difficulty.typical(signals.skill, signals.practice)
        self.centre = typical.mean()
        self.places = places = Places(signals.places, logit(outcomes.expected) - typical)

        groups = self._curve(signals, typical), places.held_out, signals.own, signals.overall, signals.related
        columns, edges = np.vstack(groups), np.cumsum([len(group) for group in groups])
        prior, floor, penalty = np.zeros(edges[-1]), np.zeros(edges[-1]), np.full(edges[-1], PENALTY)
        prior[edges[:-1]] = prior[edges[0] : edges[1]] = 1
        floor[: edges[0]], penalty[: edges[0]] = -np.inf, CURVE_PENALTY
        floor[edges[1]] = 0.05
        weights = logistic(columns, outcomes.score, typical, prior, penalty, floor)
        self.curve, place_weights, self.own, self.overall, self.related = np.split(weights, edges[:-1])

        own, context = self.own @ signals.own, self.overall @ signals.overall + self.related @ signals.related
        tables = zip(places.codes, places.effects, signals.places, strict=True)
        terms = [
            (skill, skills, np.ones(len(skill)), SKILL_VARIANCE),
            (skill, skills, own, OWN_VARIANCE),
            (skill, skills, context, CONTEXT_VARIANCE),
            *((codes, len(effects), 1.0 * (keys >= 0), PLACE_VARIANCE) for codes, effects, keys in tables),
        ]
        self.shift, own_gain, context_gain, *rest = group_effects(terms, outcomes.score, typical + weights @ columns)
        for effects, weight, more in zip(places.effects, place_weights, rest, strict=True):
            effects[:] = weight * effects + more
        self.own_gain, self.context_gain = np.maximum(1 + own_gain, 0.2), np.maximum(1 + context_gain, 0.2)

    def odds(self, signals: Signals) -> Odds:
        skill = self.difficulty.known(signals.skill)
        typical = self.difficulty.typical(skill, signals.practice)
        return Odds(
            typical=typical + self.shift[skill] + self.curve @ self._curve(signals, typical),
            stage=self.places.effect(signals.places),
            own=self.own_gain[skill] * (self.own @ signals.own),
            overall=self.context_gain[skill] * (self.overall @ signals.overall),
            related=self.context_gain[skill] * (self.related @ signals.related),
        )

    def start(self, skill: Array) -> Array:
        """The log-odds of a student about whom nothing is known."""
        skill = self.difficulty.known(skill)
        typical = self.difficulty.mean_start[skill]
        shared = self.curve[0] + self.curve[1] * (typical - self.centre)
        return typical + self.shift[skill] + shared + self.places.effect(skill[None])

    def _curve(self, signals: Signals, typical: Array) -> Array:
        """Corrections to the typical student's curve that all skills share."""
        practice = np.minimum(signals.practice, self.difficulty.most_practice.max())
        return np.array(
            [
                np.ones(len(typical)),
                typical - self.centre,
                np.log1p(practice),
                practice / (practice + 2),
                signals.idle / 3,
            ]
        )
