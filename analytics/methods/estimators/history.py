"""What each student had answered at any moment, looked up without a loop over answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analytics.methods.arrays import Array, changes, run_ends, run_starts, running_sums
from analytics.methods.encoding import Encoded

# Students are taken in batches, so that a table of moments by skills stays about this small.
BATCH_CELLS = 4_000_000
BATCH_ANSWERS = 40_000
UPCOMING = 5


@dataclass(frozen=True)
class Queries:
    """Each asks for a student's level in a skill, knowing only their answers at positions below `cut`."""

    student: Array
    skill: Array
    cut: Array

    @classmethod
    def now(cls, data: Encoded) -> Queries:
        """Every student in every skill, after all their answers."""
        student, skill = np.divmod(np.arange(len(data.students) * len(data.skills)), len(data.skills))
        return cls(student, skill, data.bounds[student + 1])

    @classmethod
    def before_steps(cls, data: Encoded) -> Queries:
        """Every link, just before its answer or the sitting that holds it."""
        return cls(data.link_student, data.link_skill, data.step_start[data.link_answer])

    @classmethod
    def before_answers(cls, data: Encoded, links: Array) -> Queries:
        """These links, with the answers shuffled before them in the same sitting counted as known."""
        return cls(data.link_student[links], data.link_skill[links], data.link_answer[links])


def batches(data: Encoded) -> Iterator[Encoded]:
    size = min(BATCH_ANSWERS, BATCH_CELLS // max(len(data.skills), 1))
    load = np.cumsum(np.maximum(np.diff(data.bounds), len(data.skills) // 4 + 1))
    for students in np.split(np.arange(len(load)), np.flatnonzero(changes(load // size))[1:]):
        yield data.take(students)


class History:
    """The links of each cell (one student in one skill) in order."""

    def __init__(self, data: Encoded) -> None:
        self.data = data
        self.by_cell = np.argsort(data.link_cell, kind="stable")
        self.opens_cell = changes(data.link_cell[self.by_cell])

    def unsorted(self, values: Array) -> Array:
        """From the order of cells back to the order of links."""
        result = np.empty_like(values)
        result[self.by_cell] = values
        return result

    @cached_property
    def opens_step(self) -> Array:
        """In the order of cells: True for a cell's first link in each step."""
        return self.opens_cell | changes(self.data.step_start[self.data.link_answer[self.by_cell]])

    @cached_property
    def seen(self) -> Array:
        """Per link, how many links of its cell lie before it."""
        return self.unsorted(np.arange(len(self.by_cell), dtype=np.int32) - run_starts(self.opens_cell))

    @cached_property
    def practice(self) -> Array:
        """Per link, how many links of its cell lie in earlier steps."""
        return self.unsorted(run_starts(self.opens_step) - run_starts(self.opens_cell))

    def so_far(self, values: Array) -> Array:
        """Per link, the sum over its cell up to and including it. A last 0 stands for "no link", at index -1."""
        return np.append(self.unsorted(running_sums(values[self.by_cell].astype(float), ~self.opens_cell)), 0)

    def upcoming(self, values: Array, most: int = UPCOMING) -> tuple[Array, Array]:
        """Per link, the sum over it and the next links of its cell, and how many those are."""
        first = np.arange(len(values))
        last = np.minimum(first + most, run_ends(self.opens_cell))
        totals = np.append(0, np.cumsum(values[self.by_cell], dtype=float))
        return self.unsorted(totals[last] - totals[first]), self.unsorted(last - first)

    def latest(self, queries: Queries) -> tuple[Array, Array]:
        """A table of moments by skills with the student's latest link, or -1; and each query's row in it."""
        data = self.data
        asked = np.zeros(len(data.score) + len(data.students) + 1, bool)
        asked[queries.cut + queries.student] = True
        moments_up_to = np.cumsum(asked)
        moment = moments_up_to[queries.cut + queries.student] - 1
        table = np.full((moments_up_to[-1] + 1, len(data.skills)), -1, np.int32)
        first_to_know = moments_up_to[data.link_answer + data.link_student]
        links = np.arange(len(data.link_answer), dtype=np.int32)
        np.maximum.at(table.reshape(-1), first_to_know * len(data.skills) + data.link_skill, links)
        table = np.maximum.accumulate(table, axis=0, out=table)[:-1]
        first_link = np.zeros(len(table), np.int32)
        first_link[moment] = np.searchsorted(data.link_answer, data.bounds)[queries.student]
        np.putmask(table, table < first_link[:, None], -1)
        return table, moment
