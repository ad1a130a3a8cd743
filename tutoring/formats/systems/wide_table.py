"""Any table with a row for each student and a column for each question."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.by_column import Question, quiz_attempts, unfold
from tutoring.formats.errors import Ambiguity, listed, quoted
from tutoring.formats.grid import Grid
from tutoring.formats.headers import (
    ALIASES,
    PEOPLE,
    POSITIONAL,
    SUMMARY_ROWS,
)
from tutoring.formats.marking import UNANSWERED, runs_past_one
from tutoring.formats.options import SAME_NAMES
from tutoring.formats.people import anonymous, full_names, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.systems import replies_only
from tutoring.formats.systems.wide_columns import NAMES, WHO, bare_maxima, question_columns, split_header
from tutoring.formats.tables import check_width
from tutoring.formats.text import among, combine, groups, in_quiz, key, repeats
from tutoring.formats.values import marks, numbers

MAXIMUM_ROWS = (*ALIASES["max"], "points", "marksavailable", "pointsavailable", "fullmarks", "maximalpunktzahl")
# KC may be a student's initials.
SKILL_ROWS = tuple(label for label in ALIASES["skill"] if label != "kc")
# More rows for each student than attempts at one quiz would give.
MOST_ROWS_EACH = 5


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return not keys.isdisjoint((*WHO, *NAMES)) and len(keys - {""}) > 2


def read(draft: Draft) -> dict[str, pd.Series]:
    if not draft.options.format:
        replies_only.refuse(draft.table)
    check_width(draft.table)
    maxima = _take_row(draft, MAXIMUM_ROWS, "The maximum scores")
    skills = _take_row(draft, SKILL_ROWS, "The questions' skills")
    draft.skip(_labelled(draft.table, [key(label) for label in SUMMARY_ROWS]), "A total or an average")
    student, name = _students(draft)
    time, section = draft.times(*ALIASES["time"]), draft.text("section", *ALIASES["section"])

    table = draft.table
    used = {table.headers.index(header) for header in draft.columns.values()}
    positions = question_columns(table, used)
    _check_shape(draft, positions, student)
    if unused := [h for n, h in enumerate(table.headers) if h and n not in {*used, *positions} and key(h) not in NAMES]:
        draft.notes.append(f"These columns are not read as questions: {listed(unused)}.")
    bare = bare_maxima([table.headers[position] for position in positions])
    questions = [_question(table, position, bare, maxima, skills) for position in positions]

    rows = quiz_attempts(draft, _kept_apart(draft, student, time), time) | {"name": name, "section": section}
    # Without times, an upload that overlaps stored answers is noticed, and the user says whether it is another quiz.
    quiz = draft.assessment if draft.options.assessment or time.notna().any() else ""
    if (position := draft.position("assessment", *ALIASES["assessment"])) is None or position in positions:
        draft.columns.pop("assessment", None)
        return unfold(draft, questions, rows, quiz=quiz, strict=True)
    found = unfold(draft, questions, rows | {"assessment": table.text(position)}, strict=True)
    return found | {"question": combine(in_quiz, found["assessment"], found["question"])}


def _labelled(table: Grid, labels: Sequence[str]) -> np.ndarray:
    """Which rows start with one of these labels."""
    first = combine(
        lambda *cells: key(next(filter(None, cells), "")), *map(table.text, range(min(3, len(table.headers))))
    )
    return among(first, labels)


def _take_row(draft: Draft, labels: Sequence[str], what: str) -> Grid | None:
    rows = _labelled(draft.table, labels)
    # Max is also a name. As a label it stands above or below all the students, and is as high as any of them.
    for row in np.flatnonzero(rows).tolist():
        found = draft.table.where(slice(row, row + 1))
        if not _labelled(found, ["max"])[0] or _tops_all(draft.table, row):
            draft.skip(np.arange(len(rows)) == row, what)
            return found
    return None


def _tops_all(table: Grid, row: int) -> bool:
    if 1 < row < len(table) - 3:
        return False
    columns = [marks(table.text(position))[0] for position in question_columns(table, set())]
    return all(points[row] > 0 and points[row] == np.nanmax(points) for points in columns) and any(
        points[row] > 1 for points in columns
    )


def _students(draft: Draft) -> tuple[pd.Series, pd.Series]:
    """Each row's student and name. Where no header says who, the first column does, unless it holds scores."""
    table = draft.table
    if "student" in draft.options.columns or table.find(*WHO, *NAMES) is not None:
        has_ids = table.find(*(header for header in WHO if header not in PEOPLE)) is not None
        name = full_names(draft, *(PEOPLE if has_ids else ()))
        return student_ids(draft, WHO, name), name
    first = next(n for n in range(len(table.headers)) if table.headers[n] or (table.text(n) != "").any())
    cells = table.text(first)
    if table.headers[first] and not cells.is_unique and (np.isfinite(marks(cells)[0]) | among(cells, UNANSWERED)).all():
        if not among(cells, ("0", "1", "0.0", "1.0", *UNANSWERED)).all() and not POSITIONAL.fullmatch(
            table.headers[first]
        ):
            raise draft.which_column("Which columns hold the student, the question and the score?")
        return anonymous(draft), table.text(None)
    draft.columns["student"] = table.headers[first]
    return cells, table.text(None)


def _check_shape(draft: Draft, positions: list[int], student: pd.Series) -> None:
    """A table with a row for each answer, under headers that mean nothing to us, must not pass for this format."""
    headers = [split_header(draft.table.headers[position])[0] for position in positions]
    numbered = sum(bool(POSITIONAL.fullmatch(header)) for header in headers)
    repeated = repeats(student).sum()
    unlikely = repeated > len(student) * (1 - 1 / MOST_ROWS_EACH) or (
        len(positions) < 4 and repeated > len(student) / 4
    )
    sure = draft.options.format or draft.options.same_names or numbered > len(positions) / 2
    if len(student) and (not positions or (not sure and (unlikely or len(positions) == 1))):
        raise draft.which_column("Which columns hold the student, the question and the score?")


def _kept_apart(draft: Draft, student: pd.Series, time: pd.Series) -> pd.Series:
    """Two rows with one id are two attempts. With only a name to go by, they may be two students."""
    table = draft.table
    by_name = key(draft.columns.get("student", "name")) in (*NAMES, *PEOPLE)
    copy = pd.Series(0, index=student.index).groupby(groups(student, table.named(*ALIASES["assessment"]))).cumcount()
    twins = student[(copy > 0) & (student != "")]
    if draft.options.same_names == "students":
        return combine(lambda name, n: name if n == "1" or not name else f"{name} ({n})", student, copy + 1)
    if by_name and not draft.options.same_names and time.isna().all() and not twins.str.contains(r"[\d@]").all():
        raise Ambiguity(
            f"Line {twins.index[0]}: {quoted(twins.iloc[0])} has more than one row, and the file has no ids. "
            "Are these different students, or attempts by one student?",
            "same_names",
            SAME_NAMES,
        )
    return student


def _question(
    table: Grid, position: int, bare: dict[str, tuple[str, float]], maxima: Grid | None, skills: Grid | None
) -> Question:
    name, maximum = bare.get(table.headers[position]) or split_header(table.headers[position])
    if np.isnan(maximum) and name.endswith(("%", "(%)")) and runs_past_one(table.text(position)):
        maximum = 100
    if maxima is not None and not np.isnan(stated := numbers(maxima.text(position)).iloc[0]):
        maximum = stated
    return Question(position, name, maximum, skills.text(position).iloc[0] if skills else "")


FORMAT = Format("wide", "Student-by-question table", recognises, read)
