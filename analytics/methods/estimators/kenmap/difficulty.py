"""What a typical student scores on each question after so much practice, and how much each question tells."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.methods.arrays import Array, logit, sigmoid
from analytics.methods.encoding import Encoded
from analytics.methods.estimators.history import History

SWEEPS = 8
# Prior variances, in squared log-odds.
VARIANCES = {
    "all": 4.0,
    "skill": 1.0,
    "student": 0.5,
    "question": 0.35,
    "practice": 0.1,
    "skill practice": 0.02,
    "cell": 0.3,
}
DISCRIMINATION_PRIOR = 8.0


@dataclass(frozen=True)
class Questions:
    """One value per question, or per answer."""

    ease: Array  # log-odds above the skill's other questions
    discrimination: Array  # 1 is usual
    precision: Array  # 1 for right or wrong, and more for fine partial credit
    support: Array  # the information behind `ease`

    def __getitem__(self, index: Array) -> Questions:
        return Questions(self.ease[index], self.discrimination[index], self.precision[index], self.support[index])


@dataclass(frozen=True)
class Difficulty:
    """The last entry of each array stands for skills or questions that were never seen."""

    names: pd.Index
    questions: Questions
    start: Array  # per skill, the log-odds on a question of ease 0 without practice
    slope: Array  # per skill, the gain for each unit of log(1 + practice)
    mean_start: Array  # the same two for the mean score over the skill's questions
    mean_slope: Array
    most_practice: Array  # per skill; the curve is flat from here on
    students: Array  # per skill

    def known(self, skill: Array) -> Array:
        return np.minimum(skill, len(self.start) - 1)

    def expected(self, skill: Array, practice: Array, ease: Array) -> Array:
        skill = self.known(skill)
        return sigmoid(self.start[skill] + self.slope[skill] * self._gained(skill, practice) + ease)

    def typical(self, skill: Array, practice: Array) -> Array:
        """In log-odds."""
        skill = self.known(skill)
        return self.mean_start[skill] + self.mean_slope[skill] * self._gained(skill, practice)

    def of_answers(self, data: Encoded) -> Questions:
        return self.questions[self.names.get_indexer(data.questions)[data.question]]

    def _gained(self, skill: Array, practice: Array) -> Array:
        return np.log1p(np.minimum(practice, self.most_practice[skill]))


def learn_difficulty(data: Encoded) -> tuple[Difficulty, Questions]:
    """Also returns, per row of the frame, its question as the other students' answers alone describe it."""
    skill, share, skills = data.link_skill, data.link_share, len(data.skills)
    history = History(data)
    practice, cell = np.log1p(history.practice, dtype=float), history.unsorted(np.cumsum(history.opens_cell) - 1)
    del history
    sizes = np.bincount(skill, share, skills)
    usual = np.bincount(skill, share * practice, skills) / np.maximum(sizes, 1e-9)
    most = np.zeros(skills)
    np.maximum.at(most, skill, practice)
    practice -= usual[skill]
    question = data.question[data.link_answer]
    effects, fitted = _effects(data, question, cell, practice)

    # The effects describe the median student. Shrinking them by the spread between students describes the mean one.
    personal = effects["student"][data.link_student] + effects["cell"][cell]
    shrink = 1 / np.sqrt(1 + np.pi / 8 * personal.var())
    level = shrink * (effects["all"] + effects["skill"])
    slope = shrink * (effects["practice"] + effects["skill practice"])
    chance = sigmoid(level[skill] + shrink * effects["question"][question])
    unseen = sigmoid(shrink * effects["all"])
    mean = (np.bincount(skill, share * chance, skills) + 1e-6 * unseen) / (sizes + 1e-6)
    spread = (np.bincount(skill, share * chance * (1 - chance), skills) + 1e-6 * unseen * (1 - unseen)) / (sizes + 1e-6)
    mean_slope = slope * spread / (mean * (1 - mean))
    questions, held_out = _questions(data, question, cell, fitted, personal, chance, effects["question"], shrink)
    start = level - slope * usual
    mean_start = logit(mean) - mean_slope * usual
    difficulty = Difficulty(
        names=data.questions,
        questions=questions,
        start=np.append(start, start.mean()),
        slope=np.append(slope, slope.mean()),
        mean_start=np.append(mean_start, start.mean()),
        mean_slope=np.append(mean_slope, slope.mean()),
        most_practice=np.expm1(np.append(most, most.max())),
        students=np.append((data.cell_sums() > 0).sum(axis=0), 0),
    )
    return difficulty, held_out


def _effects(data: Encoded, question: Array, cell: Array, practice: Array) -> tuple[dict[str, Array], Array]:
    """A penalised logistic regression, by Newton steps on one kind of effect at a time. Also the fitted scores."""
    skills = len(data.skills)
    terms: dict[str, tuple[Array | None, int, Array | None]] = {
        "all": (None, 1, None),
        "skill": (data.link_skill, skills, None),
        "student": (data.link_student, len(data.students), None),
        "question": (question, len(data.questions), None),
        "practice": (None, 1, practice),
        "skill practice": (data.link_skill, skills, practice),
        "cell": (cell, cell.max() + 1, None),
    }
    effects = {name: np.zeros(size) for name, (_, size, _) in terms.items()}
    odds = np.zeros(len(cell))
    for _ in range(SWEEPS):
        chance = sigmoid(odds)
        weight, residual = data.link_share * chance * (1 - chance), data.link_share * (data.link_score - chance)
        for name, (codes, size, values) in terms.items():
            pulls = (residual, weight) if values is None else (residual * values, weight * values**2)
            gradient, curvature = (pull.sum() if codes is None else np.bincount(codes, pull, size) for pull in pulls)
            step = np.clip((gradient - effects[name] / VARIANCES[name]) / (curvature + 1 / VARIANCES[name]), -1, 1)
            effects[name] += step
            change = step if codes is None else step[codes]
            change = change if values is None else change * values
            odds += change
            residual -= weight * change
    return effects, sigmoid(odds)


def _questions(
    data: Encoded,
    question: Array,
    cell: Array,
    fitted: Array,
    personal: Array,
    chance: Array,
    ease: Array,
    shrink: float,
) -> tuple[Questions, Questions]:
    score, count = data.link_score, len(data.questions) + 1
    weight, residual = data.link_share * fitted * (1 - fitted), data.link_share * (score - fitted)
    pair = np.unique(data.link_student.astype(np.int64) * count + question, return_inverse=True)[1]
    link_of_row = np.empty(len(data.row), np.int32)
    link_of_row[data.row[data.link_answer]] = np.arange(len(question))

    def ratio(top: Array, bottom: Array, prior: float) -> tuple[Array, Array]:
        """Per question; and per row, without the student's own answers."""
        tops, bottoms = np.bincount(question, top, count), np.bincount(question, bottom, count) + prior
        others = (tops[question] - np.bincount(pair, top)[pair]) / (bottoms[question] - np.bincount(pair, bottom)[pair])
        return tops / bottoms, others[link_of_row]

    eases = ratio(shrink * (weight * ease[question] + residual), weight, 1 / VARIANCES["question"])
    supports = ratio(weight, 0 * weight, 1)
    # The student's level as their other answers show it, lest an answer seem to agree with itself.
    leverage = 1 / (np.bincount(cell, weight) + 1 / VARIANCES["cell"])[cell]
    leverage += 1 / (np.bincount(data.link_student, weight) + 1 / VARIANCES["student"])[data.link_student]
    pull = leverage * residual / np.maximum(1 - leverage * weight, 0.3)
    level = personal - pull
    slopes = ratio((residual + weight * pull) * level, weight * level**2, DISCRIMINATION_PRIOR)
    noise = ((score - fitted) ** 2 + (score - chance) ** 2) / 2
    graded = np.where(data.dialog[data.link_answer], 0, score * (1 - score))
    precisions = ratio(graded, noise + 0.1 * graded, 0.1)
    found, held_out = (
        Questions(ease, np.clip(1 + slope, 0.2, 2), 1 + precision, support)
        for ease, slope, precision, support in zip(eases, slopes, precisions, supports, strict=True)
    )
    return found, held_out
