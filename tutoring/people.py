"""A course's students as instructors and as researchers see them.

Both frames are indexed by primary key, and have `label` (unique, to show), `handle` (for addresses), `code` (for
exports), `name`, `section` and `withdrawn`.
"""

import numpy as np
import pandas as pd
from django.db.models import IntegerField, QuerySet
from django.db.models.functions import Cast

from tutoring.consent import CONSENTING
from tutoring.memo import memo
from tutoring.models import Course, Student

SMALLEST_SECTION = 10
Rows = tuple[tuple[object, ...], ...]


def named(course: Course) -> pd.DataFrame:
    return _named(_rows(course.students.all(), "code", "name"))


@memo
def _named(rows: Rows) -> pd.DataFrame:
    frame = _frame(rows, "code", "name")
    label = frame["name"].where(frame["name"] != "", frame.code)
    label = label.where(~label.duplicated(keep=False), label + " (" + frame.code + ")")
    if label.duplicated().any():
        label += " #" + frame.index.astype(str)
    return _in_order(frame.assign(label=label, handle=frame.index.astype(str)))


def pseudonymous(course: Course) -> pd.DataFrame:
    return _pseudonymous(_rows(course.students.filter(CONSENTING), "pseudonym"))


@memo
def _pseudonymous(rows: Rows) -> pd.DataFrame:
    frame = _frame(rows, "pseudonym")
    alias = frame.pop("pseudonym")
    frame = frame.assign(label=alias, handle=alias, code=alias, name="", section=_large_sections(frame.section))
    return frame.sort_values("label")


def _rows(students: QuerySet[Student], *fields: str) -> Rows:
    # As a number, because Django would turn each flag into a boolean in Python.
    return tuple(students.values_list("pk", "section__name", Cast("withdrawn", IntegerField()), *fields))


def _frame(rows: Rows, *fields: str) -> pd.DataFrame:
    frame = pd.DataFrame(list(rows), columns=["pk", "section", "withdrawn", *fields]).fillna({"section": ""})
    types = {"pk": "int64", "withdrawn": bool, "section": str} | dict.fromkeys(fields, str)
    return frame.astype(types).set_index("pk")


def _in_order(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.sort_values("label", key=natural_key, kind="stable")


def primary_keys(students: pd.Series) -> np.ndarray:
    """The keys that a tidy frame holds as text."""
    coded = students.astype("category").cat
    return coded.categories.to_numpy().astype("int64")[coded.codes]


def natural_key(texts: pd.Series) -> pd.Series:
    """Sorts as people do: without regard to case, and with 2 before 10."""
    padded = texts.astype(str).str.lower().str.replace(r"([0-9]+)", r"000000000\1", regex=True)
    return padded.str.replace(r"0*([0-9]{10})", r"\1", regex=True)


def distinct_names(values: pd.Series) -> list[str]:
    """Each name once and in order, for a list to choose from."""
    return list(values[values != ""].drop_duplicates().sort_values(key=natural_key))


def _large_sections(section: pd.Series) -> pd.Series:
    """Blank the small sections, and the next smallest too if the blanks alone would form a small group."""
    sizes = section[section != ""].value_counts().sort_index().sort_values(kind="stable")
    shown = sizes[sizes >= SMALLEST_SECTION]
    if len(shown) < len(sizes) and len(section) - shown.sum() < SMALLEST_SECTION:
        shown = shown.iloc[1:]
    return section.where(section.isin(shown.index), "")
