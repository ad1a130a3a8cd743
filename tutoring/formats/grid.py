"""A sheet of text cells, each row with the line that it came from."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tutoring.formats import limits
from tutoring.formats.export import GUARDED
from tutoring.formats.text import constant, key, spread

CELL = pa.dictionary(pa.int32(), pa.string())
# How far down the header may stand, in rows that are not empty.
TOP_ROWS = 40
# Past this many distinct values, as in a column of times, categories cost more than they save.
MOST_CATEGORIES = 500_000


@dataclass(frozen=True)
class Grid:
    """Before `under` picks a header row, `headers` is empty and every row is data."""

    columns: list[pa.ChunkedArray]
    lines: np.ndarray
    # The positions, in `columns` and `lines`, of the rows still in use.
    rows: np.ndarray
    headers: Sequence[str] = ()

    @classmethod
    def of_columns(cls, columns: list[pa.ChunkedArray], lines: np.ndarray) -> Self:
        """The grid without its empty rows."""
        grid = cls(columns, lines.astype(np.int32), np.arange(len(lines), dtype=np.int32))
        return grid.where(~grid._equal_to([""] * len(columns)))

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Self:
        return cls.of_columns(as_columns(rows, max(map(len, rows), default=0)), np.asarray(lines))

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, keep: np.ndarray | slice) -> Self:
        """The rows that a mask, a slice or a list of positions picks."""
        return replace(self, rows=self.rows[keep])

    @cached_property
    def index(self) -> pd.Index:
        return pd.Index(self.lines[self.rows], name="line")

    @cached_property
    def top(self) -> list[list[str]]:
        """The first rows, where the header is looked for."""
        rows = self.rows[:TOP_ROWS]
        cells = [_trimmed(_pick(column, rows)).to_pylist() for column in self.columns] if len(rows) else []
        return [[unicodedata.normalize("NFC", cell) for cell in row] for row in zip(*cells, strict=True)]

    def under(self, row: int) -> Self:
        """The table whose header is `top[row]`. Copies of the header, as in files pasted together, are dropped."""
        table = replace(self, rows=self.rows[row + 1 :], headers=self.top[row])
        return table.where(~table._equal_to(self.top[row]))

    @cached_property
    def keys(self) -> list[str]:
        return [key(header) for header in self.headers]

    def find(self, *names: str) -> int | None:
        """The position of the first of these headers that the table has."""
        return next((self.keys.index(key(name)) for name in names if key(name) in self.keys), None)

    def text(self, position: int | None) -> pd.Series:
        """A column's cells without outer spaces, indexed by line. Without a position, all are empty."""
        if position is None:
            return constant("", self.index)
        name = (self.headers[position] if self.headers else "") or f"column {position + 1}"
        column = self.columns[position]
        if sum(len(chunk.dictionary) for chunk in column.chunks) > max(MOST_CATEGORIES, len(column) // 2):
            cells = pa.chunked_array([_trimmed(chunk.dictionary).take(chunk.indices) for chunk in column.chunks])
            return pd.Series(pd.array(cells, dtype="str").take(self.rows), index=self.index, name=name)
        whole = column.combine_chunks()
        values = pd.Series(_trimmed(whole.dictionary), dtype="str")
        return spread(whole.indices.to_numpy()[self.rows], values, self.index, name)

    def named(self, *names: str) -> pd.Series:
        return self.text(self.find(*names))

    def _equal_to(self, row: Sequence[str]) -> np.ndarray:
        """Which rows hold just these cells. Most are ruled out by the first column or two."""
        same = np.ones(len(self), dtype=bool)
        for column, cell in zip(self.columns, row, strict=True):
            if not same.any():
                break
            equal = [pc.equal(_trimmed(chunk.dictionary), cell).take(chunk.indices) for chunk in column.chunks]
            same &= pa.chunked_array(equal, pa.bool_()).to_numpy()[self.rows]
        return same


def as_columns(rows: Sequence[Sequence[str]], width: int) -> list[pa.ChunkedArray]:
    """Rows turned into columns. Short rows end in empty cells."""
    limits.check_shape(len(rows), width)
    full = (row if len(row) == width else [*row, *[""] * (width - len(row))] for row in rows)
    return [pa.chunked_array([pa.array(cells, pa.string()).dictionary_encode()]) for cells in zip(*full, strict=True)]


def _pick(column: pa.ChunkedArray, rows: np.ndarray) -> pa.Array:
    return column.slice(0, int(rows.max()) + 1).cast(pa.string()).take(rows).combine_chunks()


def _trimmed(cells: pa.Array) -> pa.Array:
    """Cells without outer spaces, and without the marks that make a spreadsheet treat them as text."""
    cells = pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")
    if pc.any(pc.or_(pc.starts_with(cells, "'"), pc.starts_with(cells, '="'))).as_py():
        cells = pc.replace_substring_regex(cells, r'^="(\d+)"$', r"\1")
        cells = pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, f"^'({GUARDED})", r"\1"))
    return cells
