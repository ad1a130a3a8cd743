"""A simulated class over one term, with the truth that the methods try to find."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from analytics.simulation.curriculum import STRANDS, curriculum
from analytics.simulation.learners import (
    QUESTIONS_PER_SKILL,
    Bank,
    draw_answers,
    draw_bank,
    draw_learners,
    final_levels,
)

# The demo course is `simulate(**DEMO)`: large enough for its pathways and prerequisites to be found.
DEMO = {"students": 240, "skills": 24, "answers_per_student": 240, "seed": 0}

TERM_START = date(2026, 9, 7)
SCHOOL_DAYS = 50
SECTION_SIZE = 30
ANSWERS_PER_BLOCK = 500_000


@dataclass(frozen=True)
class Classroom:
    """What a school would hold (`answers`, `roster`, `skills`), and then the truth."""

    answers: pd.DataFrame  # student, question, skill, score, time, sitting; the text columns are categorical
    roster: pd.DataFrame  # student, name, section
    skills: pd.DataFrame  # skill, unit
    levels: pd.DataFrame  # student, skill, level (the expected score at the end of term), mastered
    pathways: pd.DataFrame  # student, pathway
    prerequisites: pd.DataFrame  # before, after
    questions: pd.DataFrame  # question, skill (as labelled in `answers`), true_skill, difficulty


def simulate(
    students: int = 30,
    skills: int = 12,
    answers_per_student: int = 80,
    seed: int = 0,
    *,
    pathways: int = 2,
    prerequisites: bool = True,
    mislabelled: int = 1,
) -> Classroom:
    """The same arguments always give the same class.

    `pathways=1`, `prerequisites=False` and `mislabelled=0` each leave a method with nothing to find.
    """
    if min(students, skills, answers_per_student) < 1 or pathways not in (1, 2):
        raise ValueError("A class needs a student, a skill, an answer, and one or two pathways.")
    rng = np.random.default_rng(seed)
    plan = curriculum(skills) if prerequisites else curriculum(skills).assign(needs=-1)
    bank, learners = draw_bank(plan, rng), draw_learners(students, plan, pathways, rng)
    blocks = np.array_split(np.arange(students), 1 + students * answers_per_student // ANSWERS_PER_BLOCK)
    drawn = [draw_answers(learners, bank, who, answers_per_student, rng) for who in blocks]
    question, time, score = (np.concatenate(parts) for parts in zip(*drawn, strict=True))
    student, question = np.repeat(np.arange(students), answers_per_student), question.ravel()

    roster, questions = _roster(students), _questions(plan, bank, mislabelled, rng)
    cell = student * skills + question // QUESTIONS_PER_SKILL
    practice = np.bincount(cell, minlength=students * skills).reshape(students, skills)
    answers = {
        "student": _spread(roster["student"], student),
        "question": _spread(questions["question"], question),
        "skill": _spread(questions["skill"], question),
        "score": score.ravel(),
        "time": _school_hours(time),
        "sitting": _spread(pd.Series([""]), np.zeros(len(student), dtype=np.int8)),
    }
    levels = roster[["student"]].merge(plan[["skill"]], how="cross")
    levels["level"] = final_levels(learners, bank, practice).ravel()
    levels["mastered"] = (learners.mastered_at <= 1).ravel()
    dependent = plan[plan["needs"] >= 0]
    return Classroom(
        answers=pd.DataFrame(answers),
        roster=roster,
        skills=plan[["skill", "unit"]],
        levels=levels,
        pathways=roster[["student"]].assign(pathway=np.array(STRANDS)[learners.pathway]),
        prerequisites=pd.DataFrame(
            {"before": plan["skill"].array[dependent["needs"].to_numpy()], "after": dependent["skill"].array}
        ),
        questions=questions,
    )


def _spread(names: pd.Series, rows: np.ndarray) -> pd.Categorical:
    """`names[rows]`, with no category that goes unused."""
    used = np.bincount(rows, minlength=len(names)) > 0
    return pd.Categorical(names.where(used)).take(rows)


def _roster(students: int) -> pd.DataFrame:
    numbers = range(1, students + 1)
    sections = max(2, round(students / SECTION_SIZE))
    return pd.DataFrame(
        {
            "student": [f"sim{number:0{max(3, len(str(students)))}}" for number in numbers],
            "name": [f"Simulated student {number}" for number in numbers],
            "section": [f"Section {1 + (number - 1) * sections // students}" for number in numbers],
        }
    )


def _questions(plan: pd.DataFrame, bank: Bank, mislabelled: int, rng: np.random.Generator) -> pd.DataFrame:
    """A mislabelled question is filed under a skill of the other strand."""
    names, strand = plan["skill"].to_numpy(), plan["strand"].to_numpy()
    own = np.arange(len(bank.difficulty)) // QUESTIONS_PER_SKILL
    single = bank.second_skill == own
    true_skill = np.where(single, names[own], names[bank.second_skill] + "~~" + names[own])
    label = true_skill.copy()
    for moved in rng.choice(np.flatnonzero(single), mislabelled if len(plan) > 1 else 0, replace=False):
        label[moved] = rng.choice(names[strand != strand[own[moved]]])
    return pd.DataFrame(
        {
            "question": [f"Q{number:0{len(str(len(own)))}}" for number in range(1, len(own) + 1)],
            "skill": label,
            "true_skill": true_skill,
            "difficulty": bank.difficulty,
        }
    )


def _school_hours(time: np.ndarray) -> pd.DatetimeIndex:
    """Shares of the term, as weekdays from nine o'clock. No student gives two answers in one second."""
    day, part = np.divmod(time * SCHOOL_DAYS, 1)
    seconds = ((day + 2 * (day // 5)) * 86_400 + (9 + 6 * part) * 3_600).astype(np.int64) + np.arange(time.shape[1])
    return pd.DatetimeIndex(np.datetime64(TERM_START, "us") + seconds.ravel().astype("timedelta64[s]"), tz="UTC")
