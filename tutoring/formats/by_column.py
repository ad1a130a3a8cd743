"""What all tables with a row for each student and a column for each question share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tutoring.formats import limits
from tutoring.formats.errors import InputError, listed, reject
from tutoring.formats.marking import mark, unanswered
from tutoring.formats.reading import Draft
from tutoring.formats.text import among, constant, distinct, groups, in_quiz, spread, tidy_name
from tutoring.formats.values import DASHES, marks

# Some systems put a question's whole text in its header.
LONGEST_NAME = 200


@dataclass(frozen=True)
class Question:
    position: int
    name: str
    maximum: float = np.nan
    skill: str = ""


def unfold(
    draft: Draft, questions: Sequence[Question], rows: dict[str, pd.Series], *, quiz: str = "", strict: bool = False
) -> dict[str, pd.Series]:
    """An answer for each cell that holds a score, with the fields of its row. `quiz` goes before each question's name.

    `strict` is for tables that people type, where an odd cell is a slip. In an export it is the system's word for
    "not graded yet", in any language, or else extra credit.
    """
    named = _worth_points(draft, questions)
    names, kept = list(named), list(named.values())
    cells = _cells(draft, kept, names)
    answered = ~unanswered(draft, cells)
    if not strict and (words := answered & np.isnan(marks(cells)[0]) & ~among(cells, DASHES)).any():
        draft.notes.append(
            f"Cells such as {listed(list(cells[words].unique()), most=3)} hold no score ({words.sum():,})."
        )
        answered &= ~words
    limits.check(int(answered.sum()), limits.ROWS, "answers")
    row, column = np.divmod(np.flatnonzero(answered), len(kept))
    cells = cells[answered]
    has_answers = answered.reshape(-1, len(kept)).any(axis=1)
    reject(rows["student"], has_answers & (rows["student"] == ""), "the student is missing")
    stated = np.array([question.maximum for question in kept])[column]
    score = mark(draft, cells, spread(column, names, cells.index), stated, clip=not strict)
    draft.skip(~has_answers, "No score")
    return {field: values.iloc[row] for field, values in rows.items()} | {
        "question": spread(column, [in_quiz(quiz, name) for name in names], cells.index),
        "skill": spread(column, [question.skill for question in kept], cells.index),
        "score": score,
    }


def _worth_points(draft: Draft, questions: Sequence[Question]) -> dict[str, Question]:
    """The questions that count, each under a name of its own."""
    named, seen, worthless = {}, Counter[str](), []
    for question in questions:
        name = tidy_name(question.name)[:LONGEST_NAME].strip()
        seen[name] += 1
        name = name if seen[name] == 1 else f"{name} [{seen[name]}]"
        maximum = draft.options.maxima.get(name, question.maximum)
        draft.maxima[name] = (draft.options.maximum or 1.0) if np.isnan(maximum) else maximum
        if maximum == 0:
            worthless.append(name)
        else:
            named[name] = question
    if worthless:
        draft.notes.append(f"Left out, as they are worth no points: {listed(worthless)}.")
    if not named:
        raise InputError("No column holds the scores of a question that is worth points.")
    return named


def _cells(draft: Draft, questions: Sequence[Question], names: Sequence[str]) -> pd.Series:
    """All the questions' cells, row by row, indexed by line and column."""
    table = draft.table
    codes = np.empty((len(table), len(questions)), dtype=np.int32)
    values: list[str] = []
    for number, question in enumerate(questions):
        own_codes, own_values = distinct(table.text(question.position))
        codes[:, number] = own_codes.astype(np.int32) + len(values)
        values += own_values.tolist()
    return spread(codes.ravel(), values, pd.MultiIndex.from_product([table.index, names]))


def quiz_attempts(draft: Draft, student: pd.Series, time: pd.Series) -> dict[str, pd.Series]:
    """The fields of rows that are each one attempt at the file's quiz."""
    quiz = draft.quiz()
    # A time names the same attempt in a later export, whatever other rows that holds.
    when = time.dt.tz_convert(None).astype("datetime64[s]").astype("str").fillna("")
    number = pd.Series(0, index=student.index).groupby(groups(student, when)).cumcount() + 1
    sitting = quiz + (" " + when).str.rstrip() + (" #" + number.astype("str")).where(number > 1, "")
    return {"student": student, "time": time, "sitting": sitting, "assessment": constant(quiz, student.index)}
