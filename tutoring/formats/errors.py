"""The errors that bad input ends in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

lazy import pandas as pd

MOST_PROBLEMS = 10


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, in words for the person who sent it."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        # The fields of a `Reading` that were known by then, from which a user can correct the reading.
        self.found: dict[str, Any] = {}


class Ambiguity(InputError):
    """The file can be read in more than one way. Setting the field `option` of `Options` settles it.

    `choices` holds the values on offer: headers for `columns`, questions for `maximum`.
    """

    def __init__(self, message: str, option: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.choices = list(choices)


@dataclass(frozen=True)
class Problem:
    line: int
    column: str
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line}, column {quoted(self.column)}: {self.cause}."


class BadCells(InputError):
    """Cells that cannot be used. `problems` holds the first few of `total`."""

    def __init__(self, problems: Sequence[Problem], total: int) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)[:MOST_PROBLEMS]
        self.total = total
        more = [f"And {total - len(self.problems):,} more."] if total > len(self.problems) else []
        super().__init__("\n".join([*map(str, self.problems), *more]))


def quoted(text: object) -> str:
    """A user's text, cut to a length that suits a message."""
    words = " ".join(str(text)[:200].split())
    return f'"{words[:57]}..."' if len(words) > 60 else f'"{words}"'


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(map(quoted, names[:most])) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def reject(cells: pd.Series, bad: Any, cause: str) -> None:
    """Raise `BadCells` for the cells that the mask `bad` marks, if any. `{}` in `cause` stands for the cell.

    `cells` is named after its column and indexed by line, or by line and column if it spans several.
    """
    if not bad.any():
        return
    found = cells[bad]
    problems = []
    for place, value in found.head(MOST_PROBLEMS).items():
        line, column = place if isinstance(place, tuple) else (place, cells.name)
        problems.append(Problem(int(line), str(column), cause.replace("{}", quoted(value))))
    raise BadCells(problems, len(found))


def gather(*steps: Callable[[], Any]) -> list[Any]:
    """The result of each step. All are tried, so that one error tells of the bad cells in every column."""
    results, errors, questions = [], [], []
    for step in steps:
        try:
            results.append(step())
        except BadCells as error:
            errors.append(error)
        except Ambiguity as question:
            questions.append(question)
    if errors:
        raise BadCells([problem for error in errors for problem in error.problems], sum(e.total for e in errors))
    if questions:
        raise questions[0]
    return results
