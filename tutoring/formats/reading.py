"""The reading of one file: what a format's reader works with, and what comes of it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

import numpy as np
import pandas as pd

from tutoring.formats.errors import Ambiguity, listed, quoted
from tutoring.formats.grid import Grid
from tutoring.formats.options import Options
from tutoring.formats.text import spread, tidy_name
from tutoring.formats.times import times


@dataclass
class Reading:
    """A file's answers, and how they were understood."""

    answers: pd.DataFrame
    format: str
    title: str
    # `line` and `reason` of each row that gave no answer.
    skipped: pd.DataFrame
    # What else the user should know, in whole sentences.
    notes: list[str]
    # Field to header, for the fields that were found.
    columns: dict[str, str]
    headers: list[str]
    sheet: str
    sheets: list[str]
    skill_model: str
    skill_models: list[str]
    # By question, as the file names it, for formats that have a column for each.
    maxima: dict[str, float]
    # The quiz's name, if it came from the options or the file's name.
    assessment: str
    # Whether any score was a dash, so that `Options.dash_is_wrong` matters.
    has_dashes: bool
    # The ids of the xAPI statements that these statements void, whether or not they are in the file.
    voided: list[str]


@dataclass
class Draft:
    """A reading under way. `skip` shortens `table`, so fetch columns after skipping."""

    table: Grid
    options: Options
    skipped: list[tuple[np.ndarray, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    skill_model: str = ""
    skill_models: list[str] = field(default_factory=list)
    maxima: dict[str, float] = field(default_factory=dict)
    assessment: str = ""
    has_dashes: bool = False
    voided: list[str] = field(default_factory=list)

    def position(self, name: str, *headers: str, required: bool = False) -> int | None:
        """The column of a field: the user's choice, or else the first of these headers that is not otherwise used."""
        table, chosen = self.table, self.options.columns
        if header := chosen.get(name):
            position = table.headers.index(header) if header in table.headers else table.find(header)
            if position is None:
                raise self.which_column(f"The file has no column {quoted(header)}.")
        else:
            taken = {table.find(other) for other in chosen.values() if other} if name != "name" else set()
            free = (found for found in map(table.find, headers) if found is not None and found not in taken)
            position = None if name in chosen else next(free, None)
        if position is not None:
            self.columns[name] = table.headers[position]
        elif required:
            raise self.which_column(f"Which column holds the {name}?")
        return position

    def text(self, name: str, *headers: str, required: bool = False) -> pd.Series:
        return self.table.text(self.position(name, *headers, required=required))

    def times(self, *headers: str) -> pd.Series:
        return times(self.text("time", *headers), self.options.date_order, self.options.time_zone)

    def which_column(self, message: str) -> Ambiguity:
        headers = [header for header in self.table.headers if header]
        return Ambiguity(f"{message} The file's columns are {listed(headers)}.", "columns", headers)

    def skip(self, rows: np.ndarray | pd.Series, reason: str) -> None:
        if rows.any():
            rows = np.asarray(rows)
            self.skipped.append((self.table.index.to_numpy()[rows], reason))
            self.table = self.table.where(~rows)

    def quiz(self) -> str:
        """The name of the one quiz that the file holds. A browser's " (2)" on a second download is no part of it."""
        stem = PureWindowsPath(self.options.file_name).name
        stem = re.sub(r"(?i)( \(\d+\))?(\.(csv|tsv|txt|xlsx?|ods|jsonl?|gz|zip)( \(\d+\))?)+$", "", stem)
        named = self.options.name_quiz(tidy_name(stem))
        self.assessment = tidy_name(self.options.assessment or named) or "Quiz"
        return self.assessment

    def skipped_rows(self) -> pd.DataFrame:
        lines = np.concatenate([np.empty(0, dtype=int), *(lines for lines, _ in self.skipped)])
        codes = np.repeat(np.arange(len(self.skipped)), [len(lines) for lines, _ in self.skipped])
        reason = spread(codes, [reason for _, reason in self.skipped], pd.RangeIndex(len(lines)))
        return pd.DataFrame({"line": lines, "reason": reason}).sort_values("line", kind="stable", ignore_index=True)


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    # Whether a row is this format's header. It gets the cells, and their keys.
    recognises: Callable[[Sequence[str], set[str]], bool]
    # The answers by field, each indexed by line: at least student, question and score.
    read: Callable[[Draft], dict[str, pd.Series]]
