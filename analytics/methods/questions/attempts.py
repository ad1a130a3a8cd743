"""Each student's first attempt at each question, as integer codes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.methods.encoding import SEPARATOR, UNTAGGED, encode


@dataclass(frozen=True)
class Attempts:
    """One entry per first attempt. Questions without a skill share one last, unnamed skill."""

    student: np.ndarray
    question: np.ndarray
    score: np.ndarray
    step: np.ndarray  # rises in the order of answering, and stays the same through a sitting
    students: int
    questions: pd.DataFrame  # question, skill, answers
    skills: pd.Index
    shares: sparse.csr_array  # questions by skills; each row sums to 1


def skills_named(labels: Iterable[str]) -> pd.Index:
    return pd.Index(sorted({skill for label in labels for skill in label.split(SEPARATOR)} - {UNTAGGED}), dtype=str)


def skill_shares(labels: pd.Series, skills: pd.Index) -> sparse.csr_array:
    """A row per label that spreads 1 evenly over those of its skills that are in `skills`."""
    codes, distinct = pd.factorize(labels)
    parts = pd.Series(distinct.astype(str)).str.split(SEPARATOR).explode()
    columns = skills.get_indexer(parts)
    rows = parts.index.to_numpy(int)[columns >= 0]
    share = 1 / np.bincount(rows)[rows]
    return sparse.csr_array((share, (rows, columns[columns >= 0])), shape=(len(distinct), len(skills)))[codes]


def first_attempts(answers: pd.DataFrame) -> Attempts:
    """Later attempts are left out: they say more about memory of the question than about the skill."""
    if "dialog" in answers:
        answers = answers[~answers.dialog.fillna(False).astype(bool)]
    data = encode(answers)
    first_row = pd.Series(data.row).groupby(data.question).min()
    questions = pd.DataFrame({"question": data.questions, "skill": answers.skill.iloc[first_row].astype(str).array})
    questions["answers"] = np.bincount(data.question)
    first = ~pd.Series(data.student.astype(np.int64) * len(questions) + data.question).duplicated().to_numpy()
    skills = pd.Index([*skills_named(questions.skill.unique()), UNTAGGED])
    return Attempts(
        student=data.student[first],
        question=data.question[first],
        score=data.score[first].astype(np.float32),
        step=data.step_start[first],
        students=len(data.students),
        questions=questions,
        skills=skills,
        shares=skill_shares(questions.skill, skills),
    )
