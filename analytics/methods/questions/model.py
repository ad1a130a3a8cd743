"""A two-parameter logistic model of questions: logit P = easiness + discrimination × level.

A student's level in a skill is a general ability plus a part particular to the skill. It is fitted by expectation
propagation, which gives each answer the level that the student's *other* answers suggest. Judging a question
against that level, and never against itself, is what keeps discrimination and the review list honest.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from analytics.methods.questions.attempts import Attempts

ROUNDS = 10
EASINESS_VARIANCE = 2.0
DISCRIMINATION_VARIANCE = 0.16
LEAST_DISCRIMINATION = 0.02


def flattening(variance: np.ndarray | float) -> np.ndarray | float:
    """The factor by which doubt about a logit flattens the logistic curve."""
    return 1 / np.sqrt(1 + np.pi / 8 * variance)


@dataclass
class Levels:
    """What the answers say about students. Matrices are students by skills."""

    precision: np.ndarray  # the weight of a student's answers in a skill
    pull: np.ndarray  # that weight times the level that they point to
    general_variance: float
    particular_variance: float

    def __post_init__(self) -> None:
        passed_on = 1 / (1 + self.particular_variance * self.precision)
        self.weight, pull = self.precision * passed_on, self.pull * passed_on
        self.general_doubt = 1 / (1 / self.general_variance + self.weight.sum(1, keepdims=True))
        self.general = self.general_doubt * pull.sum(1, keepdims=True)
        self.surprise = pull - self.weight * self.general
        self.particular = self.particular_variance * self.surprise
        self.doubt = self.particular_variance * passed_on + self.general_doubt * passed_on**2

    def variances(self) -> tuple[float, float]:
        """Better values for the two variances (MacKay's update), held to usual ones in a small class."""
        known = 1 - self.general_doubt / self.general_variance
        general = ((self.general**2).sum() + 3 * 0.8) / (known.sum() + 3)
        known = self.particular_variance * self.weight * (1 - self.weight * self.general_doubt)
        particular = ((self.particular**2).sum() + 3 * 0.3) / (known.sum() + 3)
        return float(min(general, 9)), float(np.clip(particular, 0.02, 4))

    def covariance(self) -> np.ndarray:
        """The covariance of levels between skills: one shrunken scoring step from independent particular parts."""
        shared = (self.weight * self.general_doubt).T @ self.weight
        gradient = self.surprise.T @ self.surprise + shared - np.diag(self.weight.sum(0))
        step = gradient / (self.weight.T @ self.weight + 10 / self.particular_variance**2)
        values, vectors = np.linalg.eigh(step + self.particular_variance * np.eye(len(step)))
        return self.general_variance + (vectors * np.maximum(values, 0.2 * self.particular_variance)) @ vectors.T


@dataclass(frozen=True)
class Fit:
    easiness: np.ndarray  # per question
    discrimination: np.ndarray  # per question
    level: np.ndarray  # per answer: the student's level in its skills, judged without it
    general: np.ndarray  # per answer: the student's general ability, judged without it
    levels: Levels


def fit(attempts: Attempts) -> Fit:
    question, score, count = attempts.question, attempts.score, len(attempts.questions)
    cells = _cells(attempts)
    own_share = (1 / np.diff(cells.indptr)).astype(np.float32)
    shape = (attempts.students, len(attempts.skills))

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(question, values, count)

    right = (total(score) + 1) / (np.bincount(question, minlength=count) + 2)
    easiness, discrimination = np.log(right / (1 - right)), np.ones(count)
    variances = (0.8, 0.3)
    level, precision, pull = np.zeros_like(score), np.zeros_like(score), np.zeros_like(score)
    doubt = np.full_like(score, sum(variances))

    for round_ in range(ROUNDS):
        slope = discrimination.astype(np.float32)[question]
        flat = flattening(slope**2 * doubt)
        expected = expit(flat * (easiness.astype(np.float32)[question] + slope * level))
        miss, weight = flat * (score - expected), flat**2 * expected * (1 - expected)

        curvature = slope**2 * weight
        inflation = 1 / (1 - curvature * doubt)
        renewal = 0.7 if round_ else 1.0
        precision += renewal * (curvature * inflation - precision)
        pull += renewal * ((slope * miss + curvature * level) * inflation - pull)

        # One Newton step for each question's two numbers. The level is flattened along with the slope.
        lever = level - (np.pi / 8) * flat**2 * slope * doubt * (easiness.astype(np.float32)[question] + slope * level)
        ee, ed = total(weight) + 1 / EASINESS_VARIANCE, total(weight * lever)
        dd = total(weight * lever**2) + 1 / DISCRIMINATION_VARIANCE
        e = total(miss) - (easiness - easiness.mean()) / EASINESS_VARIANCE
        d = total(miss * lever) - (discrimination - 1) / DISCRIMINATION_VARIANCE
        change = np.clip((ee * d - ed * e) / (ee * dd - ed**2), -0.5, 0.5) if round_ > 1 else np.zeros(count)
        change = np.maximum(change, LEAST_DISCRIMINATION - discrimination)
        easiness = easiness + np.clip((e - ed * change) / ee, -1, 1)
        discrimination = discrimination + change

        levels = Levels((cells.T @ precision).reshape(shape), (cells.T @ pull).reshape(shape), *variances)
        variances = levels.variances()
        doubt = cells @ levels.doubt.ravel()
        level = cells @ (levels.general + levels.particular).ravel()
        # Take the answer's own word out of the level that it is judged against.
        reach = doubt * own_share
        kept = np.maximum(1 - reach * precision, 0.2)
        level, doubt = (level - reach * pull) / kept, doubt / kept

    passed_on = cells @ (levels.general_doubt / (1 + levels.particular_variance * levels.precision)).ravel()
    general = levels.general[attempts.student, 0] - passed_on * (pull - precision * level)
    return Fit(easiness, discrimination, level, general, levels)


def _cells(attempts: Attempts) -> sparse.csr_array:
    """Answers by (student, skill) pairs. An answer with several skills is shared among them, not repeated."""
    shares = attempts.shares.astype(np.float32)[attempts.question]
    skills = len(attempts.skills)
    columns = shares.indices + np.repeat(attempts.student.astype(np.int64) * skills, np.diff(shares.indptr))
    return sparse.csr_array((shares.data, columns, shares.indptr), shape=(shares.shape[0], attempts.students * skills))
