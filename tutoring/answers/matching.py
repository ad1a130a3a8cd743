"""Which of a file's answers the course already has.

An answer is identified by its student, its question (whose name includes the quiz), its time, and how many such
answers came before it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from django.db.models import QuerySet

from tutoring.answers.load import NO_TIME, fetch
from tutoring.models import Answer

ROWS_AT_ONCE = 250_000
STUDENTS_AT_ONCE = 500
# Up to this many, looking each question up beats reading all of a student's answers.
FEW_QUESTIONS = 200
# Exports round: a third may be 0.33333 in one and 0.333333333 in the next.
SAME_SCORE = 1e-5
STORED = ("id", "student", "question", "time", "position", "uploaded", "deleted")


@dataclass
class Matches:
    """For each row of a file: the stored answer's `id` (0 for none) and `position`, and how the two compare."""

    id: np.ndarray
    position: np.ndarray
    differs: np.ndarray
    deleted: np.ndarray
    # The questions to which the file's students gave answers that the file lacks.
    incomplete: set[int]


def match(rows: pd.DataFrame, stored: QuerySet[Answer], untimed_among: np.ndarray | None = None) -> Matches:
    """`rows` has `student` and `question` (primary keys, 0 if new), `time` (microseconds) and `score`.

    With `untimed_among`, rows without a time can match only the answers with those ids.
    """
    size = len(rows)
    found = Matches(np.zeros(size, "i8"), np.zeros(size, "i8"), np.zeros(size, bool), np.zeros(size, bool), set())
    for places in _by_student(rows):
        part = rows.iloc[places]
        wanted = stored.filter(student__in=part.student.unique().tolist())
        if len(questions := part.question.unique()) <= FEW_QUESTIONS:
            wanted = wanted.filter(question__in=questions.tolist())
        old = fetch(wanted, *STORED)
        old = old[np.lexsort((old["position"], old["time"]))]
        partner = _partners(part, old, untimed_among)
        found.incomplete.update(np.unique(np.delete(old["question"], partner[partner >= 0])).tolist())
        places, old, score = places[partner >= 0], old[partner[partner >= 0]], part.score.to_numpy()[partner >= 0]
        found.id[places], found.position[places], found.deleted[places] = old["id"], old["position"], old["deleted"]
        found.differs[places] = (np.abs(old["uploaded"] - score) > SAME_SCORE) & ~old["deleted"]
    return found


def _by_student(rows: pd.DataFrame) -> Iterator[np.ndarray]:
    """The places of the rows that could be stored already, some whole students at a time."""
    student = rows.student.to_numpy()
    places = np.flatnonzero((student > 0) & rows.question.any())
    places = places[np.argsort(student[places], kind="stable")]
    starts = np.flatnonzero(np.diff(student[places], prepend=0))
    block = starts // ROWS_AT_ONCE + np.arange(len(starts)) // STUDENTS_AT_ONCE
    if len(places):
        yield from np.split(places, starts[1:][np.diff(block) > 0])


def _partners(rows: pd.DataFrame, old: np.ndarray, untimed_among: np.ndarray | None) -> np.ndarray:
    """For each row, its place in `old`, or -1."""
    size = len(rows)
    pair = _combined(*(np.concatenate([rows[name], old[name]]) for name in ("student", "question")))
    time = np.concatenate([rows.time, old["time"]])
    timed = time != NO_TIME
    partner = _pair_up(_combined(pair, time), timed, size)
    if timed[:size].all():
        return partner
    # A row without a time may be any answer to its question, but one that also has none is the likelier.
    free = ~timed[size:] | ~np.isin(pair[size:], pair[size:][~timed[size:]])
    if untimed_among is not None:
        free = np.isin(old["id"], untimed_among)
    free[partner[partner >= 0]] = False
    return np.maximum(partner, _pair_up(pair, np.concatenate([~timed[:size], free]), size))


def _pair_up(keys: np.ndarray, eligible: np.ndarray, size: int) -> np.ndarray:
    """Pair the nth eligible occurrence of a key among the first `size` with its nth among the rest."""
    sides = np.flatnonzero(eligible[:size]), np.flatnonzero(eligible[size:])
    left, right = (
        values * len(keys) + pd.Series(values).groupby(values).cumcount().to_numpy()
        for values in (keys[sides[0]], keys[size + sides[1]])
    )
    partner = np.full(size, -1)
    partner[sides[0]] = np.append(sides[1], -1)[pd.Index(right).get_indexer(left)]
    return partner


def _combined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return pd.factorize(pd.factorize(first)[0] * len(first) + pd.factorize(second)[0])[0]
