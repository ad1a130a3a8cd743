"""Who a row is about. Names repeat, so an id or an e-mail address is preferred."""

import pandas as pd

from tutoring.formats.headers import FIRST_NAMES, FULL_NAMES, LAST_NAMES
from tutoring.formats.reading import Draft
from tutoring.formats.text import combine, each, first_given, whole_id


def full_names(draft: Draft, *headers: str) -> pd.Series:
    table = draft.table
    whole = draft.position("name", *headers, *FULL_NAMES)
    first, last = table.find(*FIRST_NAMES), table.find(*LAST_NAMES)
    if "name" in draft.options.columns or (first is None and last is None) or (whole is not None and first is None):
        return table.text(whole)
    # Beside a first name, a column "Name" is the surname.
    return combine(joined, table.text(first), table.text(whole if last is None else last))


def joined(*names: str) -> str:
    return " ".join(filter(None, names))


def student_ids(draft: Draft, headers: tuple[str, ...], names: pd.Series) -> pd.Series:
    """Each row's first cell that is filled among these columns, or else its name."""
    chosen = draft.position("student", *headers, required="student" in draft.options.columns)
    if "student" in draft.options.columns:
        return draft.table.text(chosen)
    positions = dict.fromkeys(position for position in map(draft.table.find, headers) if position is not None)
    cells = [draft.table.text(position) for position in positions]
    # Among other ids, NA is how R writes an empty cell. As the only one, it is somebody's initials.
    if len(cells) > 1:
        cells = [each(column, lambda cell: "" if cell in ("NA", "N/A", "-") else cell) for column in cells]
    return each(combine(first_given, *cells, names), whole_id)


def anonymous(draft: Draft) -> pd.Series:
    draft.notes.append("No column names the students, so each is named after the file and their line in it.")
    return f"{draft.quiz()} line " + draft.table.index.to_series().astype("str")
