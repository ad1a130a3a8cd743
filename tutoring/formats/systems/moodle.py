"""Moodle's quiz grades report. Its headers are translated, but their order and shape are the same in every language."""

import re
from collections.abc import Sequence

import pandas as pd

from tutoring.formats.by_column import Question, quiz_attempts, unfold
from tutoring.formats.errors import BadCells
from tutoring.formats.grid import Grid
from tutoring.formats.headers import EMAILS, FIRST_NAMES
from tutoring.formats.people import full_names, joined, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import among, combine
from tutoring.formats.times import no_times
from tutoring.formats.values import DASHES, MISSING, number

QUESTION = re.compile(r"(?P<name>\D{0,20}\d+[^\d/]{0,5}?)\s*/\s*(?P<points>\d+([.,]\d+)?)")
GRADE = re.compile(r"\D{1,60}/\s*\d+([.,]\d+)?")
IDS = ("id number", "id-nummer", "numéro d'identification", "número de id", "username", "anmeldename")
UNFINISHED = ("in progress", "overdue", "never submitted", "not started")
AVERAGES = ("overall average", "group average")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    if not any(QUESTION.fullmatch(header) for header in headers):
        return False
    grade = _grade_column(headers)
    if grade is not None and (grade >= 5 or any(header.startswith("Q. 1") for header in headers)):
        return True
    return {"state", "status"} & keys != set() and "completed" in keys


def _grade_column(headers: Sequence[str]) -> int | None:
    """The total, which stands before the questions."""
    first = next((n for n, header in enumerate(headers) if QUESTION.fullmatch(header)), 0)
    return next((n for n in range(first) if GRADE.fullmatch(headers[n])), None)


def read(draft: Draft) -> dict[str, pd.Series]:
    table = draft.table
    grade = _grade_column(table.headers)
    completed = _completed_column(table, grade)
    average = among(table.text(0), AVERAGES) | among(table.text(1), AVERAGES)
    if completed is not None:
        average |= among(table.text(completed), [word for word in MISSING if word not in DASHES])
    draft.skip(average, "An average")
    table = draft.table
    unfinished = among(table.text(completed), DASHES) | among(table.named("state", "status"), UNFINISHED)
    draft.skip(unfinished | among(table.text(grade), DASHES), "The attempt is not finished")

    table = draft.table
    name = full_names(draft)
    if table.find(*FIRST_NAMES) is None and "name" not in draft.columns:
        # The surname and the first name lead, unless the report was cut down to one column about the student.
        name = table.text(0) if grade in (1, 5) else combine(joined, table.text(1), table.text(0))
    addresses = [table.headers[n] for n in range(grade or 0) if table.text(n).str.contains("@").any()]
    student = student_ids(draft, (*EMAILS, *addresses, *IDS), name)
    if "student" not in draft.columns:
        draft.notes.append("The report has no e-mail addresses or ids, so students who share a name count as one.")
    matches = {n: match for n, header in enumerate(table.headers) if (match := QUESTION.fullmatch(header))}
    questions = [Question(n, match["name"], number(match["points"])) for n, match in matches.items()]
    rows = quiz_attempts(draft, student, _times(draft, completed)) | {
        "name": name,
        "section": draft.text("section", "groups", "group"),
    }
    return unfold(draft, questions, rows, quiz=draft.assessment)


def _completed_column(table: Grid, grade: int | None) -> int | None:
    """Before the grade come the state, the start, the end and the time taken."""
    if (named := table.find("completed")) is not None or grade is None or grade < 5:
        return named
    return grade - 2 if table.text(grade - 2).str.contains(r"\d[:.]\d\d").any() else None


def _times(draft: Draft, completed: int | None) -> pd.Series:
    try:
        return draft.times(*([] if completed is None else [draft.table.headers[completed]]))
    except BadCells as error:
        if "time" in draft.options.columns:
            raise
        draft.notes.append(f"The times are left out, as their language is not known. {error.problems[0]}")
        return no_times(draft.table.index)


FORMAT = Format("moodle", "Moodle quiz grades", recognises, read)
