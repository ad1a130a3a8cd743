"""Enablers: skills whose mastery is followed by a rise in another skill.

The rise is measured within each student, beyond practice, the class's week in that skill, and the student's rise in
all their other skills at the same time.
"""

import numpy as np
import pandas as pd
from scipy.special import softmax, stdtr

from analytics.methods.rankings.evidence import Evidence

MOST_CELLS = 300_000
MOST_ANSWERS = 2_000_000
UNLEARNT, STEP, NOISE = 0.35, 0.4, 0.2  # A usual score before mastery, the gain, and one answer's variance.
BASELINE_ANSWERS = 7  # How many answers it takes to move a student's own baseline half way from the usual one.
SWEEPS = 6
FEWEST_STUDENTS = 20
FALSE_ALARM = 0.02  # The chance of reporting any enabler in a class that has none.
SMALLEST_RISE = 0.05
LEAD = 1.645  # How far, in z, a link must outweigh its reverse. Skills that are only learnt together have no lead.


def find_enablers(evidence: Evidence, pathway: np.ndarray, seed: int = 0) -> pd.DataFrame:
    """`enabler, skill`, the `rise` in score with its 90% interval, the `students` seen over time in both, `chance`."""
    chosen = evidence.affordable(MOST_CELLS, MOST_ANSWERS, seed)
    evidence = evidence.of_students(chosen)
    evidence = evidence.where(evidence.alone)
    question_mean = np.bincount(evidence.question, evidence.score) / np.maximum(np.bincount(evidence.question), 1)
    counts, points = _by_period(evidence, None), _by_period(evidence, evidence.score)
    surplus = points - _by_period(evidence, question_mean[evidence.question])
    exposure = _unexplained(_learnt(counts, points), counts, surplus, pathway[chosen])
    score, variance, lead_variance, information = _sums(exposure, _residuals(counts, surplus), counts)

    followed = ((counts > 0).sum(axis=1) > 1).astype(np.float32)
    students = followed.T @ followed
    testable = (students >= FEWEST_STUDENTS) & ~np.eye(len(score), dtype=bool)
    chance = stdtr(np.maximum(students - 1, 1), -score / np.sqrt(variance))
    rise, margin = score / information, 1.645 * np.sqrt(variance) / information
    leads = score - score.T > LEAD * np.sqrt(lead_variance)
    found = np.nonzero(testable & (chance * testable.sum() < FALSE_ALARM) & (rise >= SMALLEST_RISE) & leads)
    table = {
        "enabler": evidence.skills[found[0]],
        "skill": evidence.skills[found[1]],
        "rise": rise[found],
        "low": (rise - margin)[found],
        "high": (rise + margin)[found],
        "students": students[found].astype(int),
        "chance": chance[found],
    }
    return pd.DataFrame(table).sort_values("chance", ignore_index=True)


def _by_period(evidence: Evidence, values: np.ndarray | None) -> np.ndarray:
    """Students by periods by skills."""
    shape = len(evidence.students), len(evidence.periods), len(evidence.skills)
    cell = np.ravel_multi_index((evidence.student, evidence.period, evidence.skill), shape)
    return np.bincount(cell, values, np.prod(shape)).reshape(shape).astype(np.float32)


def _learnt(counts: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The chance that a skill was mastered before each period, if mastery is one step up in the student's scores."""
    above = points - UNLEARNT * counts
    answers_since, above_since = (
        np.pad(values[:, ::-1].cumsum(axis=1)[:, ::-1], ((0, 0), (0, 1), (0, 0))) for values in (counts, above)
    )
    baseline = (above_since[:, :1] - STEP * answers_since) ** 2 / (answers_since[:, :1] + BASELINE_ANSWERS)
    stepped = softmax((2 * STEP * above_since - STEP**2 * answers_since + baseline) / (2 * NOISE), axis=1)
    return (stepped.cumsum(axis=1) - stepped)[:, :-1]


def _residuals(counts: np.ndarray, surplus: np.ndarray) -> np.ndarray:
    """What is left of the points after practice, the class's week in a skill, and the student's level in it."""
    practice = np.log2(1 + counts.cumsum(axis=1) - counts / 2).astype(int)
    stage = (practice * counts.shape[2] + np.arange(counts.shape[2])).ravel()
    stage_counts = np.maximum(np.bincount(stage, counts.ravel()), 1)
    left = surplus.copy()
    for _ in range(SWEEPS):
        left -= counts * (np.bincount(stage, left.ravel()) / stage_counts)[stage].reshape(counts.shape)
        for axis in (0, 1):
            left -= counts * left.sum(axis, keepdims=True) / np.maximum(counts.sum(axis, keepdims=True), 1)
    return left


def _unexplained(learnt: np.ndarray, counts: np.ndarray, surplus: np.ndarray, pathway: np.ndarray) -> np.ndarray:
    """`learnt`, less what a student's pathway, ability and amount of work predict of it in each period."""
    work = counts.sum(axis=(1, 2))
    level = surplus.sum(axis=(1, 2)) / (work + 5)
    design = np.column_stack([level, level**2, np.log1p(work), pathway[:, None] == np.unique(pathway)])
    flat = learnt.reshape(len(learnt), -1)
    return (flat - design @ (np.linalg.pinv(design) @ flat)).reshape(learnt.shape).astype(np.float32)


def _sums(exposure: np.ndarray, residuals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each enabler and skill: the score, its variance, that of its lead over the reverse, and its information."""
    skills = counts.shape[2]
    sums, others = np.full((4, skills, skills), 1e-9), ~np.eye(skills, dtype=bool)
    step = max(1, 100_000 // skills**2)
    for start in range(0, len(counts), step):
        some = slice(start, start + step)
        rows, weights = exposure[some].swapaxes(1, 2), counts[some]
        score = rows @ residuals[some] * others
        information = rows**2 @ weights - (rows @ weights) ** 2 / np.maximum(weights.sum(axis=1, keepdims=True), 1)
        information = np.maximum(information, 0) * others
        share = information / (information.sum(axis=2, keepdims=True) + 1e-6)
        score -= share * score.sum(axis=2, keepdims=True)
        parts = score, score**2, (score - score.swapaxes(1, 2)) ** 2, information * (1 - share)
        sums += [part.sum(axis=0) for part in parts]
    return sums
