"""The expected score on one particular question: the same signals, weighed for that job, and the question's own."""

import numpy as np

from analytics.methods.arrays import Array, changes, logit, run_starts, running_sums, sigmoid
from analytics.methods.estimators.kenmap.evidence import Evidence, Signals
from analytics.methods.estimators.kenmap.regression import group_effects, logistic
from analytics.methods.estimators.kenmap.weights import Odds

PENALTY = 10.0


def question_signals(evidence: Evidence, signals: Signals, odds: Odds) -> Array:
    """One column per link. The first two rows alone make a fair forecast."""
    questions, typical = evidence.questions, logit(evidence.expected)
    lead, context = odds.own + odds.overall + odds.related, odds.overall + odds.related
    rare = 1 / (1 + np.maximum(questions.support - 0.25, 0))
    return np.vstack(
        [
            typical,
            lead,
            np.ones(len(lead)),
            lead * (questions.discrimination - 1),
            lead * typical / 2,
            lead * np.abs(lead) / 2,
            context * (signals.answers == 0),
            questions.ease,
            questions.ease * rare,
            signals.answers == 0,
            signals.idle == 0,
            signals.idle,
            np.log1p(signals.answers),
            signals.own,
            signals.overall,
            signals.related,
            _attempts(evidence),
        ]
    )


def _attempts(evidence: Evidence) -> Array:
    """Whether the student met this question in an earlier step, and how that went: lately, and the last time."""
    data = evidence.data
    key = data.link_cell * len(data.questions) + data.question[data.link_answer]
    order = np.argsort(key, kind="stable")
    opens = changes(key[order])
    step = run_starts(opens | changes(data.step_start[data.link_answer[order]]))
    score, residual = data.link_score[order], (data.link_score - evidence.expected)[order]
    values = np.column_stack([score, 1 - score, residual, score, 1 - score])
    sums = running_sums(values, np.array([0.7, 0.7, 0.7, 0, 0]) * ~opens[:, None])
    attempts = np.empty_like(sums)
    attempts[order] = sums[step - 1] * ~opens[step, None]
    return attempts.T


class Forecast:
    def __init__(self, columns: Array, skill: Array, skills: int, score: Array) -> None:
        prior = 1.0 * (np.arange(len(columns)) < 2)
        free = np.full(len(prior), -np.inf)
        self.weights = logistic(columns, score, np.zeros(len(score)), prior, np.full(len(prior), PENALTY), free)
        terms = [(skill, skills, values, 0.03) for values in columns[1:3]]
        self.by_skill = np.array(group_effects(terms, score, self.weights @ columns))

    def predict(self, columns: Array, skill: Array) -> Array:
        return sigmoid(self.weights @ columns + (self.by_skill[:, skill] * columns[1:3]).sum(axis=0))
