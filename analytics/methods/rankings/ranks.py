"""Rankings with ties and missing skills, and the pairs of skills that they put in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

BLOCK = 255  # Students counted at once, so that a count fits in a byte.


@dataclass(frozen=True)
class Rankings:
    """`rank` is students by skills: 1 for the strongest, the mean place for a tie, NaN for a missing skill."""

    rank: np.ndarray

    @classmethod
    def of(cls, levels: np.ndarray) -> Rankings:
        return cls(pd.DataFrame(levels).rank(axis=1, ascending=False).to_numpy(np.float32))

    def __getitem__(self, students: np.ndarray) -> Rankings:
        return Rankings(self.rank[students])

    @cached_property
    def present(self) -> np.ndarray:
        return ~np.isnan(self.rank)

    @cached_property
    def height(self) -> np.ndarray:
        """How far each skill stands above the middle of its student's ranking, from -1 to 1; 0 if missing."""
        middle = (self.present.sum(axis=1, keepdims=True) + 1) / 2
        return np.nan_to_num(1 - self.rank / middle)

    @cached_property
    def informative(self) -> np.ndarray:
        """The students who stand higher on some skill than on another."""
        return np.count_nonzero(self.height, axis=1) > 0

    def _comparisons(self) -> Iterator[np.ndarray]:
        """For a block of students at a time, 1 where the student stands higher on the row's skill than the column's."""
        winner = np.nan_to_num(2 * self.rank, nan=np.iinfo(np.int16).max).astype(np.int16, order="C")
        loser = np.nan_to_num(2 * self.rank).astype(np.int16, order="C")
        for start in range(0, len(self.rank), BLOCK):
            yield (winner[start : start + BLOCK, :, None] < loser[start : start + BLOCK, None, :]).view(np.uint8)

    def wins(self) -> np.ndarray:
        """[i, j] counts the students who have both skills and stand higher on i."""
        wins = np.zeros((self.rank.shape[1],) * 2, dtype=np.int32)
        for block in self._comparisons():
            wins += block.sum(axis=0, dtype=np.uint8)
        return wins

    def disagreements(self, order: np.ndarray) -> np.ndarray:
        """For each student, the number of their pairs that `order` reverses."""
        rank = np.ascontiguousarray(self.rank[:, order].T)
        counts = np.zeros(len(self.rank), dtype=np.int64)
        for place in range(1, len(order)):
            counts += (rank[place] < rank[:place]).view(np.uint8).sum(axis=0, dtype=np.uint16)
        return counts

    def expected(self, order: np.ndarray) -> np.ndarray:
        """The rank that `order` gives each skill, among only those that the student has."""
        expected = np.empty(self.rank.shape)
        expected[:, order] = self.present[:, order].cumsum(axis=1)
        return np.where(self.present, expected, np.nan)
