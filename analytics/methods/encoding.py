"""The tidy answers frame as integer arrays, sorted by student and then in the order of answering."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from analytics.methods.arrays import Array, mix, run_starts, spans

SEPARATOR = "~~"
UNTAGGED = ""


@dataclass(frozen=True)
class Encoded:
    """Codes index the sorted names in `students`, `questions` and `skills`.

    A *link* joins an answer to one of its skills. A *step* is one answer, or all answers of a sitting. Inside a
    sitting, answers lie in a shuffled order that depends only on what was answered, never on the file's order.
    """

    students: pd.Index
    questions: pd.Index
    skills: pd.Index
    # One value per answer.
    row: Array  # its position in the frame
    student: Array
    question: Array
    score: Array
    dialog: Array
    opens_step: Array  # False for all but the first answer of a sitting
    # One value per link, in the order of the answers.
    link_answer: Array
    link_skill: Array
    link_share: Array  # the shares of an answer add up to 1

    @cached_property
    def bounds(self) -> Array:
        """Student s gave the answers from bounds[s] up to, but not including, bounds[s + 1]."""
        return np.searchsorted(self.student, np.arange(len(self.students) + 1, dtype=self.student.dtype))

    @cached_property
    def step_start(self) -> Array:
        """Per answer, the position where its step begins: all that the student answered before lies below it."""
        return run_starts(self.opens_step)

    @cached_property
    def alone(self) -> Array:
        """Per answer, whether it is a step of its own."""
        return self.opens_step & np.roll(self.opens_step, -1)

    @cached_property
    def link_student(self) -> Array:
        return self.student[self.link_answer]

    @cached_property
    def link_score(self) -> Array:
        return self.score[self.link_answer]

    @cached_property
    def link_cell(self) -> Array:
        """Per link, its place in the flattened students-by-skills matrix."""
        return self.link_student.astype(np.int64) * len(self.skills) + self.link_skill

    @cached_property
    def fingerprints(self) -> Array:
        """A number per student that depends only on their answers, for folds and samples that ignore names."""
        totals = np.zeros(len(self.students), np.uint64)
        np.add.at(totals, self.student, _answer_hashes(self.questions, self.question, self.score))
        return mix(totals)

    def cell_sums(self, weights: Array | None = None) -> Array:
        """A students-by-skills matrix of the sums of a value per link; without one, of the numbers of answers."""
        shape = len(self.students), len(self.skills)
        return np.bincount(self.link_cell, weights, shape[0] * shape[1]).reshape(shape)

    def take(self, students: Array) -> Encoded:
        """These students alone, renumbered in the given order. Questions and skills keep their codes."""
        first, last = self.bounds[students], self.bounds[students + 1]
        first_link, last_link = (np.searchsorted(self.link_answer, ends.astype(np.int32)) for ends in (first, last))
        answers, links = spans(first, last), spans(first_link, last_link)
        shift = np.repeat(last - np.cumsum(last - first), last_link - first_link)
        return replace(
            self,
            students=self.students[students],
            student=np.repeat(np.arange(len(students), dtype=np.int32), last - first),
            link_answer=(self.link_answer[links] - shift).astype(np.int32),
            **{name: getattr(self, name)[links] for name in ("link_skill", "link_share")},
            **{name: getattr(self, name)[answers] for name in ("row", "question", "score", "dialog", "opens_step")},
        )

    def sample(self, answers: int, students: int) -> Encoded:
        """Students drawn by fingerprint until either limit is reached, but at least 30 where there are as many."""
        if len(self.score) <= answers and len(self.students) <= students:
            return self
        order = np.argsort(self.fingerprints)
        fitting = int(np.searchsorted(np.cumsum(np.diff(self.bounds)[order]), answers))
        return self.take(order[: min(max(fitting, 30), students)])


def encode(answers: pd.DataFrame, *, keep_untagged: bool = False) -> Encoded:
    """Answers without a skill have no link, or with `keep_untagged` a link to the skill named ""."""
    student, students = text_codes(answers["student"])
    question, questions = text_codes(answers["question"])
    tag, tags = text_codes(answers["skill"])
    score = answers["score"].to_numpy(float)
    row, opens_step = _order(answers, student, questions, question, score)
    dialog = answers["dialog"].fillna(False).to_numpy(bool) if "dialog" in answers else np.zeros(len(row), bool)

    named = [sorted(set(text.split(SEPARATOR)) - {UNTAGGED}) or [UNTAGGED] * keep_untagged for text in tags.tolist()]
    flat = [name for names in named for name in names]
    skills = pd.Index(sorted(set(flat)), dtype="str")
    sizes = np.array([len(names) for names in named], np.int32)
    tag = tag[row]
    ends, size = np.cumsum(sizes, dtype=np.int32)[tag], sizes[tag]
    return Encoded(
        students=students,
        questions=questions,
        skills=skills,
        row=row,
        student=student[row],
        question=question[row],
        score=score[row],
        dialog=dialog[row],
        opens_step=opens_step,
        link_answer=np.repeat(np.arange(len(row), dtype=np.int32), size),
        link_skill=skills.get_indexer(flat).astype(np.int32)[spans(ends - size, ends)],
        link_share=1 / np.repeat(size, size).astype(np.float32),
    )


def text_codes(column: pd.Series) -> tuple[Array, pd.Index]:
    """Codes into the sorted names that occur in a plain or categorical column of text."""
    codes, found = pd.factorize(column, use_na_sentinel=False)
    ranks, names = pd.factorize(pd.Index(found).astype("str").fillna(""), sort=True)
    return ranks.astype(np.int32)[codes], names


def _answer_hashes(questions: pd.Index, question: Array, score: Array) -> Array:
    names = pd.util.hash_array(questions.to_numpy(object), categorize=False)
    return mix(names[question] + np.rint(score * 1000).astype(np.uint64))


def _order(
    answers: pd.DataFrame, student: Array, questions: pd.Index, question: Array, score: Array
) -> tuple[Array, Array]:
    """The frame's rows by student and order of answering, and which of them open a step."""
    keys = [student]
    if "time" in answers and answers["time"].notna().any():
        # NaT is the smallest integer, so the running maximum puts an answer without a time after the rows above it.
        time = pd.Series(pd.DatetimeIndex(answers["time"]).asi8)
        missing = answers["time"].isna().to_numpy()
        keys.insert(0, np.where(missing, time.groupby(student).cummax(), time) if missing.any() else time.to_numpy())
    opens_step = np.ones(len(student), bool)
    sitting, sittings = text_codes(answers["sitting"]) if "sitting" in answers else (student, pd.Index([]))
    if not (sittings != "").any():
        return np.lexsort(keys).astype(np.int32), opens_step

    together = np.flatnonzero((sittings != "")[sitting])
    first_row = np.arange(len(student), dtype=np.int32)
    attempt = student[together].astype(np.int64) * len(sittings) + sitting[together]
    first_row[together] = pd.Series(first_row[together]).groupby(attempt, sort=False).transform("min")
    row = np.lexsort([first_row, *keys]).astype(np.int32)
    opens_step[1:] = np.diff(first_row[row]) != 0
    step = np.cumsum(opens_step, dtype=np.uint64) - np.uint64(1)
    hashes = _answer_hashes(questions, question, score)[row]
    hashes = mix(hashes + np.add.reduceat(hashes, np.flatnonzero(opens_step))[step])
    return row[np.argsort(step << np.uint64(36) | hashes >> np.uint64(28), kind="stable")], opens_step
