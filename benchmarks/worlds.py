"""Simulated classes whose true levels are known. None follows the model that estimates them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.methods.arrays import Array, sigmoid
from analytics.simulation.classroom import simulate

SKILLS, QUESTIONS, SKIPPED = 16, 12, 0.25
World = tuple[pd.DataFrame, pd.DataFrame]  # the answers; and student, skill, level


def term(students: int, seed: int) -> World:
    """The demo's generator: sudden mastery, prerequisites, two pathways and questions with two skills."""
    classroom = simulate(students, SKILLS, 100, seed)
    return classroom.answers, classroom.levels


def exam(students: int, seed: int) -> World:
    """One sitting of six questions a skill, which differ in discrimination and can be guessed."""
    rng = np.random.default_rng(seed)
    slope, ease = rng.lognormal(0, 0.3, (SKILLS, 6)), rng.normal(0, 0.8, (SKILLS, 6)) + rng.normal(0, 0.5, (SKILLS, 1))
    chance = 0.2 + 0.8 * sigmoid(1.3 * _traits(students, rng)[..., None] * slope + ease)
    asked = (rng.random((students, SKILLS, 1)) > SKIPPED).repeat(6, axis=2)
    answers, levels = _world(rng.random(chance.shape) < chance, asked, np.arange(6), chance.mean(axis=2))
    return answers.assign(sitting="exam"), levels


def mastery(students: int, seed: int) -> World:
    """One sitting of four questions a skill. A skill is known or not, and only slips and guesses blur that."""
    rng = np.random.default_rng(seed)
    known = _traits(students, rng) + rng.normal(0.2, 0.5, SKILLS) > 0
    chance = np.where(known[..., None], rng.uniform(0.8, 0.95, (SKILLS, 4)), rng.uniform(0.1, 0.3, (SKILLS, 4)))
    asked = (rng.random((students, SKILLS, 1)) > SKIPPED).repeat(4, axis=2)
    answers, levels = _world(rng.random(chance.shape) < chance, asked, np.arange(4), chance.mean(axis=2))
    return answers.assign(sitting="exam"), levels


def quizzes(students: int, seed: int) -> World:
    """Eight weekly sittings, of three questions on each of four skills. Levels wander, and students miss some weeks."""
    rng, weeks, skills = np.random.default_rng(seed), 8, np.arange(SKILLS)[:, None]
    level = _traits(students, rng)[..., None] + rng.normal(0, 0.15, (students, SKILLS, weeks)).cumsum(axis=2)
    ease = rng.normal(0, 0.6, (SKILLS, 6)) + rng.normal(0.5, 0.6, (SKILLS, 1))
    week = (skills // 2 + np.arange(6) // 3) % weeks
    asked = (rng.random((students, weeks)) > 1.5 * SKIPPED)[:, week]
    score = rng.random(asked.shape) < sigmoid(level[:, skills, week] + ease)
    answers, levels = _world(score, asked, np.arange(6), sigmoid(level[..., -1:] + ease).mean(axis=2))
    return answers.assign(sitting=np.broadcast_to(week, asked.shape)[asked].astype(str)).sort_values("sitting"), levels


def gradebook(students: int, seed: int) -> World:
    """Marks in per cent, without times. A class has one, two or three assignments for each skill."""
    rng, shape = np.random.default_rng(seed), (SKILLS, seed % 3 + 1)
    ease = rng.normal(1.1, 0.4, (SKILLS, 1)) + rng.normal(0, 0.3, shape)
    mean, steadiness = sigmoid(0.8 * _traits(students, rng)[..., None] + ease), rng.uniform(6, 24, shape)
    score = rng.beta(steadiness * mean, steadiness * (1 - mean)).round(2)
    asked = (rng.random((students, SKILLS, 1)) > SKIPPED).repeat(shape[1], axis=2)
    answers, levels = _world(score, asked, np.arange(shape[1]), mean.mean(axis=2))
    return answers.assign(sitting="gradebook"), levels


def drift(students: int, seed: int) -> World:
    """Levels rise at each student's own rate and wander, with heavy tails. Scores are out of four points."""
    rng = np.random.default_rng(seed)
    steps = rng.gamma(2, 0.04, (students, 1, 1)) + 0.15 * rng.standard_t(5, (students, SKILLS, QUESTIONS + 1))
    level = (_traits(students, rng) + rng.normal(0, 0.6, SKILLS))[..., None] + steps.cumsum(axis=2)
    return _practised(lambda ease: sigmoid(level + ease), 4, rng)


def tracing(students: int, seed: int) -> World:
    """Knowledge tracing: a skill is known or not, each answer may teach it, and abler students slip less."""
    rng = np.random.default_rng(seed)
    traits = _traits(students, rng)[..., None]
    learns = rng.random((students, SKILLS, QUESTIONS + 1)) < rng.uniform(0.05, 0.25, (SKILLS, 1))
    learns[..., :1] = rng.random(traits.shape) < sigmoid(traits + rng.normal(-0.3, 0.6, (SKILLS, 1)))
    level = np.where(learns.cumsum(axis=2) > 0, 1.6, -0.8) + 0.5 * traits
    return _practised(lambda ease: sigmoid(level + ease), 1, rng)


def alike(students: int, seed: int) -> World:
    """Students differ little, evenly and at random: no skill says anything about another."""
    rng = np.random.default_rng(seed)
    level = rng.uniform(-1, 1, (students, SKILLS, 1)) + rng.normal(0.7, 0.6, (SKILLS, 1)) + np.zeros(QUESTIONS + 1)
    return _practised(lambda ease: sigmoid(level + ease), 1, rng)


WORLDS = {world.__name__: world for world in (term, exam, mastery, quizzes, gradebook, drift, tracing, alike)}


def _traits(students: int, rng: np.random.Generator) -> Array:
    """A skewed overall ability, four families of skills, and a part of each skill's own."""
    overall, families = rng.gamma(6, 6**-0.5, (students, 1)) - 6**0.5, rng.normal(size=(students, 4))
    return -0.7 * overall + 0.5 * families[:, np.arange(SKILLS) % 4] + rng.normal(0, 0.45, (students, SKILLS))


def _practised(chances: Callable[[Array], Array], points: int, rng: np.random.Generator) -> World:
    """`chances(ease)` is students by skills by answers so far. Each student meets the questions in their own order."""
    ease = rng.normal(0, 0.6, (SKILLS, QUESTIONS))
    mean = np.mean([chances(each[:, None]) for each in ease.T], axis=0)
    count = rng.integers(1, QUESTIONS + 1, mean.shape[:2]) * (rng.random(mean.shape[:2]) > SKIPPED)
    question = (rng.integers(QUESTIONS, size=(*count.shape, 1)) + np.arange(QUESTIONS + 1)) % QUESTIONS
    score = rng.binomial(points, chances(ease[np.arange(SKILLS)[:, None], question])) / points
    level = np.take_along_axis(mean, count[..., None], axis=2)[..., 0]
    return _world(score, np.arange(QUESTIONS + 1) < count[..., None], question, level)


def _world(score: Array, asked: Array, question: Array, level: Array) -> World:
    student, skill, _ = np.nonzero(asked)
    answers = {
        "student": student,
        "skill": skill,
        "question": skill * 100 + np.broadcast_to(question, asked.shape)[asked],
    }
    cells = pd.DataFrame(list(np.ndindex(level.shape)), columns=["student", "skill"])
    return (
        pd.DataFrame(answers).astype(str).assign(score=score[asked].astype(float)),
        cells.astype(str).assign(level=level.ravel()),
    )
