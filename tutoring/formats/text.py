"""Columns of text. Work is done once for each distinct value, which is what makes large files quick to read."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

SKILL_SEPARATOR = "~~"
# Stands between a quiz's name and its question's.
QUIZ_SEPARATOR = " / "


def key(text: str) -> str:
    """A header without its letter case, spaces and punctuation."""
    return re.sub(r"[^\w%]|_", "", text.casefold())


def tidy_name(text: str) -> str:
    """A name with single spaces, and with one spelling for each accented letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def distinct(cells: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """The distinct values, and each cell's position among them. A missing cell is empty text."""
    if isinstance(cells.dtype, pd.CategoricalDtype) and not cells.hasnans:
        return cells.array.codes, pd.Series(cells.cat.categories, dtype="str")
    codes, values = pd.factorize(cells.astype("str").fillna(""))
    return codes, pd.Series(values, dtype="str")


def spread(codes: np.ndarray, values: Sequence[str] | pd.Series, index: pd.Index, name: Any = None) -> pd.Series:
    """The reverse of `distinct`: a categorical column of the values that are used. They may repeat."""
    used = np.zeros(len(values), dtype=bool)
    used[codes] = True
    merged, categories = pd.factorize(pd.Series(values, dtype="str")[used])
    recode = np.zeros(len(values), dtype=np.int32)
    recode[used] = merged
    return pd.Series(pd.Categorical.from_codes(recode[codes], categories, validate=False), index=index, name=name)


def constant(text: str, index: pd.Index) -> pd.Series:
    return spread(np.zeros(len(index), dtype=np.int8), [text], index)


def each(cells: pd.Series, change: Callable[[str], str]) -> pd.Series:
    codes, values = distinct(cells)
    return spread(codes, [change(value) for value in values.tolist()], cells.index, cells.name)


def among(cells: pd.Series, words: Sequence[str]) -> np.ndarray:
    """Which cells are one of these lower-case words, in any letter case."""
    codes, values = distinct(cells)
    return values.str.lower().isin(words).to_numpy()[codes]


def groups(*columns: pd.Series) -> np.ndarray:
    """A number for each distinct combination of cells, counted in order of first appearance."""
    numbers = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns:
        codes, values = distinct(column)
        numbers = pd.factorize(numbers * len(values) + codes)[0]
    return numbers


def repeats(*columns: pd.Series) -> np.ndarray:
    """Which rows hold the same cells as an earlier row."""
    return _seen_before(groups(*columns))


def _seen_before(numbers: np.ndarray) -> np.ndarray:
    return np.diff(np.maximum.accumulate(numbers), prepend=-1) == 0


def combine(join: Callable[..., str], *columns: pd.Series) -> pd.Series:
    """`join` of the cells in each row."""
    numbers = groups(*columns)
    first = np.flatnonzero(~_seen_before(numbers))
    rows = zip(*(column.iloc[first].tolist() for column in columns), strict=True)
    return spread(numbers, [join(*row) for row in rows], columns[0].index, columns[0].name)


def first_given(*cells: str) -> str:
    return next(filter(None, cells), "")


def join_skills(*cells: str) -> str:
    """Each skill of these cells once, in their order."""
    names = (tidy_name(name) for cell in cells for name in cell.split(SKILL_SEPARATOR))
    return SKILL_SEPARATOR.join(dict.fromkeys(filter(None, names)))


def skills_by_group(numbers: np.ndarray, skill: pd.Series) -> pd.Series:
    """For each row, the skills of all the rows in its group. Groups are numbered from 0."""
    codes, values = distinct(skill)
    names = values.tolist()
    merged = np.zeros(len(numbers), dtype=np.int64)
    merged[numbers] = codes
    several = np.isin(numbers, numbers[merged[numbers] != codes])
    found: dict[int, dict[str, None]] = {}
    for number, code in zip(numbers[several].tolist(), codes[several].tolist(), strict=True):
        found.setdefault(number, {})[names[code]] = None
    merged[list(found)] = len(names) + np.arange(len(found))
    return spread(merged[numbers], [*names, *map(SKILL_SEPARATOR.join, found.values())], skill.index)


def in_quiz(quiz: str, question: str) -> str:
    """The question's name within its course."""
    if not quiz or question == quiz or question.startswith(quiz + QUIZ_SEPARATOR):
        return question
    return quiz + QUIZ_SEPARATOR + question


def student_id(text: str) -> str:
    """An e-mail address is the same in any letter case."""
    return tidy_name(text.lower() if "@" in text[1:] and "." in text and " " not in text else text)


def whole_id(text: str) -> str:
    """311.0 is 311, after a program took the ids for numbers."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text)
