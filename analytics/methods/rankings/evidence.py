"""Answers as integer codes, and the average scores that students are ranked on.

Transferred estimates are never ranked: their order would only echo the model that made them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analytics.methods.rankings.periods import cut_periods


@dataclass(frozen=True)
class Evidence:
    """The arrays have an entry for each skill of each answer."""

    students: pd.Index
    skills: pd.Index
    periods: list[str]
    student: np.ndarray
    skill: np.ndarray
    question: np.ndarray
    period: np.ndarray
    score: np.ndarray
    alone: np.ndarray  # Whether the answer tests this skill and no other.

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.students), len(self.skills)

    def where(self, keep: np.ndarray) -> "Evidence":
        return replace(
            self,
            student=self.student[keep],
            skill=self.skill[keep],
            question=self.question[keep],
            period=self.period[keep],
            score=self.score[keep],
            alone=self.alone[keep],
        )

    def of_students(self, chosen: np.ndarray) -> "Evidence":
        """Only these students, numbered afresh in the order given."""
        number = np.full(len(self.students), -1, dtype=np.int32)
        number[chosen] = np.arange(len(chosen))
        kept = self.where(number[self.student] >= 0)
        return replace(kept, students=self.students[chosen], student=number[kept.student])

    def totals(self, values: np.ndarray | None = None) -> np.ndarray:
        """Students by skills: the sum of `values`, or the number of answers."""
        students, skills = self.shape
        cell = self.student.astype(np.int64) * skills + self.skill
        return np.bincount(cell, values, minlength=students * skills).reshape(self.shape)

    def averages(self) -> np.ndarray:
        """Students by skills, NaN where there is no answer."""
        return _average(self.totals(self.score), self.totals())

    def averages_so_far(self) -> Iterator[np.ndarray]:
        """The averages at the end of each period, from the answers up to then."""
        points, counts = np.zeros(self.shape), np.zeros(self.shape)
        for number in range(len(self.periods)):
            during = self.where(np.flatnonzero(self.period == number))
            points, counts = points + during.totals(during.score), counts + during.totals()
            yield _average(points, counts)


def _average(points: np.ndarray, counts: np.ndarray) -> np.ndarray:
    # Rounded, so that equal averages tie whatever the order in which their scores were added.
    return np.round(points / np.where(counts > 0, counts, np.nan), 9)


def _codes(column: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Codes in order of name, the same for plain and categorical text."""
    codes, names = pd.factorize(column)
    place, names = pd.factorize(pd.Index(names).astype(str), sort=True)
    return place.astype(np.int32)[codes], names


def gather(answers: pd.DataFrame, time_zone: str = "UTC") -> Evidence:
    """Code a tidy answers frame. Answers with no skill are left out."""
    answers = answers.loc[answers["skill"] != "", ["student", "question", "skill", "score", "time", "sitting"]]
    student, students = _codes(answers["student"])
    label, labels = _codes(answers["skill"])
    named = [sorted(set(text.split("~~"))) for text in labels]
    member, skills = _codes(pd.Series([name for names in named for name in names], dtype=str))
    sizes = np.array([len(names) for names in named], dtype=np.int32)
    size = sizes[label]
    row = np.repeat(np.arange(len(answers), dtype=np.int32), size)
    shift = np.cumsum(sizes)[label] - np.cumsum(size)
    periods = cut_periods(answers, time_zone)
    return Evidence(
        students=students,
        skills=skills,
        periods=periods.labels,
        student=student[row],
        skill=member[np.arange(len(row)) + shift[row]],
        question=_codes(answers["question"])[0][row],
        period=periods.of_answer[row],
        score=answers["score"].to_numpy(float)[row],
        alone=(size == 1)[row],
    )


def sample_students(students: int, most: int, rng: np.random.Generator) -> np.ndarray:
    """All the students, or as many as a method can afford, at random."""
    return np.sort(rng.permutation(students)[:most])
