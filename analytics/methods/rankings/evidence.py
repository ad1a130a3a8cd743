"""Answers as integer codes, and the average scores that students are ranked on.

Transferred estimates are never ranked: their order would only echo the model that made them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analytics.methods.encoding import UNTAGGED, encode
from analytics.methods.rankings.periods import cut_periods

SMALLEST_SAMPLE = 300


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

    def where(self, keep: np.ndarray) -> Evidence:
        return replace(
            self,
            student=self.student[keep],
            skill=self.skill[keep],
            question=self.question[keep],
            period=self.period[keep],
            score=self.score[keep],
            alone=self.alone[keep],
        )

    def of_students(self, chosen: np.ndarray) -> Evidence:
        """Only these students, numbered afresh in the order given."""
        number = np.full(len(self.students), -1, dtype=np.int32)
        number[chosen] = np.arange(len(chosen))
        kept = self.where(number[self.student] >= 0)
        return replace(kept, students=self.students[chosen], student=number[kept.student])

    def affordable(self, cells: int, answers: int, seed: int) -> np.ndarray:
        """A random sample of the students, within a number of student-skill cells and of answers."""
        students, skills = self.shape
        most = min(cells // max(skills, 1), answers * students // max(len(self.score), 1))
        return sample_students(students, max(most, SMALLEST_SAMPLE), np.random.default_rng(seed))

    def totals(self, values: np.ndarray | None = None) -> np.ndarray:
        """Students by skills: the sum of `values`, or the number of answers."""
        students, skills = self.shape
        cell = self.student.astype(np.int64) * skills + self.skill
        return np.bincount(cell, values, minlength=students * skills).reshape(self.shape)

    def averages(self) -> np.ndarray:
        """Students by skills, NaN where there is no answer."""
        return _average(self.totals(self.score), self.totals())

    def averages_so_far(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The averages and the numbers of answers at the end of each period, from the answers up to then."""
        points, counts = np.zeros(self.shape), np.zeros(self.shape)
        for number in range(len(self.periods)):
            during = self.where(np.flatnonzero(self.period == number))
            points, counts = points + during.totals(during.score), counts + during.totals()
            yield _average(points, counts), counts


def _average(points: np.ndarray, counts: np.ndarray) -> np.ndarray:
    # Rounded, so that equal averages tie whatever the order in which their scores were added.
    return np.round(points / np.where(counts > 0, counts, np.nan), 9)


def gather(answers: pd.DataFrame, time_zone: str = "UTC") -> Evidence:
    """Code a tidy answers frame. Answers with no skill are left out."""
    tagged = answers["skill"] != UNTAGGED
    answers = answers if tagged.all() else answers[tagged]
    coded = encode(answers)
    periods = cut_periods(coded, answers["time"], time_zone)
    return Evidence(
        students=coded.students,
        skills=coded.skills,
        periods=periods.labels,
        student=coded.link_student,
        skill=coded.link_skill,
        question=coded.question[coded.link_answer],
        period=periods.of_answer[coded.link_answer],
        score=coded.link_score,
        alone=coded.link_share == 1,
    )


def sample_students(students: int, most: int, rng: np.random.Generator) -> np.ndarray:
    """All the students, or as many as a method can afford, at random."""
    return np.sort(rng.permutation(students)[:most])
