"""The hidden state of simulated students, and the answers that follow from it. Time runs from 0 to 1 over the term."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

QUESTIONS_PER_SKILL = 10
MASTERY_GAIN = 2.6  # All gains are in log-odds of a right answer.
PRACTICE_GAIN = 0.2
STRAND_GAIN = 0.95
LAST_LESSON = 0.85


def logistic(logit: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logit))


@dataclass(frozen=True)
class Bank:
    """One entry per question. Question `q` belongs to skill `q // QUESTIONS_PER_SKILL`."""

    difficulty: np.ndarray
    second_skill: np.ndarray  # The question's own skill again, where it tests only one.
    points: np.ndarray


@dataclass(frozen=True)
class Learners:
    """Student-by-skill arrays, apart from `pathway`."""

    pathway: np.ndarray
    start_level: np.ndarray
    taught_at: np.ndarray
    mastered_at: np.ndarray  # Infinite where the student never masters the skill.
    skipped: np.ndarray

    def level(self, student: np.ndarray, skill: np.ndarray, time: np.ndarray, practice: np.ndarray) -> np.ndarray:
        mastered = time >= self.mastered_at[student, skill]
        return self.start_level[student, skill] + MASTERY_GAIN * mastered + PRACTICE_GAIN * np.log1p(practice)


def draw_bank(skills: pd.DataFrame, rng: np.random.Generator) -> Bank:
    """A skill's last question also tests its prerequisite, and the one before gives partial credit."""
    skill, place = np.divmod(np.arange(len(skills) * QUESTIONS_PER_SKILL), QUESTIONS_PER_SKILL)
    needs = skills["needs"].to_numpy()[skill]
    return Bank(
        difficulty=rng.normal(0, 0.55, len(skill)),
        second_skill=np.where((place == QUESTIONS_PER_SKILL - 1) & (needs >= 0), needs, skill),
        points=np.where(place == QUESTIONS_PER_SKILL - 2, 4, 1),
    )


def draw_learners(students: int, skills: pd.DataFrame, pathways: int, rng: np.random.Generator) -> Learners:
    """Each pathway takes its own strand first, and is the stronger in it."""
    shape = (students, len(skills))
    strand, needs = skills["strand"].to_numpy(), skills["needs"].to_numpy()
    pathway = rng.permutation(np.arange(students) >= 0.55 * students).astype(int) * (pathways - 1)
    place = np.array([np.argsort(np.argsort(strand != first, kind="stable")) for first in (0, 1)])[pathway]
    taught_at = LAST_LESSON * (place + rng.random(shape)) / len(skills)

    ability = rng.normal(size=(students, 1))
    takes_to_it = rng.random(shape) < logistic(1.1 * ability + rng.uniform(0.9, 1.7, len(skills)) + 0.3 * (needs >= 0))
    mastered_at = np.where(takes_to_it, taught_at + rng.exponential(0.012, shape), np.inf)
    for skill in np.flatnonzero(needs >= 0):
        mastered_at[:, skill] = np.maximum(mastered_at[:, skill], mastered_at[:, needs[skill]])

    leaning = np.where(strand == pathway[:, None], STRAND_GAIN, -STRAND_GAIN)
    start_level = 0.4 * ability + rng.normal(-1.2, 0.3, len(skills)) + leaning + rng.normal(0, 0.2, shape)
    skipped = rng.random(shape) < 0.1 + 0.5 * taught_at**2
    skipped[place == 0] = False
    return Learners(pathway, start_level, taught_at, mastered_at, skipped)


def draw_answers(
    learners: Learners, bank: Bank, who: np.ndarray, count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Question, time and score of `count` answers by each student in `who`: a row each, in order of time."""
    shape, student = (len(who), count), who[:, None]
    skipped = learners.skipped[who]
    choice = (rng.random(shape) * (~skipped).sum(axis=1, keepdims=True)).astype(int)
    skill = np.take_along_axis(np.argsort(skipped, axis=1, kind="stable"), choice, axis=1)
    taught_at = learners.taught_at[student, skill]
    # Most practice comes soon after the lesson, and the rest is review.
    time = taught_at + (0.999 - taught_at) * rng.random(shape) ** 2

    skill, time = np.divmod(np.sort(skill + time, axis=1), 1)
    skill, position = skill.astype(int), np.arange(count)
    practice = position - np.maximum.accumulate(np.where(np.diff(skill, prepend=-1) > 0, position, 0), axis=1)
    first_question = np.take_along_axis(rng.integers(QUESTIONS_PER_SKILL, size=skipped.shape), skill, axis=1)
    question = skill * QUESTIONS_PER_SKILL + (first_question + practice) % QUESTIONS_PER_SKILL

    level = learners.level(student, skill, time, practice)
    second_level = learners.level(student, bank.second_skill[question], time, practice)
    chance = logistic((level + second_level) / 2 - bank.difficulty[question])
    score = rng.binomial(bank.points[question], chance) / bank.points[question]
    by_time = np.argsort(time, axis=1)
    question, time, score = (np.take_along_axis(values, by_time, axis=1) for values in (question, time, score))
    return question, time, score


def final_levels(learners: Learners, bank: Bank, practice: np.ndarray) -> np.ndarray:
    """The score that each student would get at the end of term, on average, on each skill's questions."""
    student, skill = np.arange(len(practice))[:, None], np.arange(practice.shape[1])
    level = learners.level(student, skill, np.ones(1), practice)
    questions = np.arange(len(bank.difficulty)).reshape(-1, QUESTIONS_PER_SKILL).T
    chances = (logistic((level + level[:, bank.second_skill[each]]) / 2 - bank.difficulty[each]) for each in questions)
    return sum(chances, np.zeros(level.shape)) / QUESTIONS_PER_SKILL
