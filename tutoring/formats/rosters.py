"""The list of a course's students."""

from functools import partial

import pandas as pd

from tutoring.formats.containers import Source
from tutoring.formats.errors import InputError, gather, listed, reject
from tutoring.formats.headers import ALIASES, EMAILS, FIRST_NAMES, FULL_NAMES, IDS, LAST_NAMES, PEOPLE
from tutoring.formats.people import joined
from tutoring.formats.tables import read_table
from tutoring.formats.text import among, key, student_id, tidy_name
from tutoring.formats.values import booleans

OPTIONAL = ("name", "section", "consent", "withdrawn")


def read_roster(source: Source, *, sheet: str = "") -> pd.DataFrame:
    """A row for each student: `student`, those of `name, section, consent, withdrawn` that the file has, and filters.

    `consent` and `withdrawn` are nullable booleans. Columns that identify a student are not kept as filters.
    """
    table = read_table(source, (), OPTIONAL, sheet=sheet)
    headers = {key(header): header for header in reversed(table.columns)}

    def first(*names: str) -> str | None:
        return next((headers[name] for name in names if name in headers), None)

    if "name" not in table and (parts := [name for name in (first(*FIRST_NAMES), first(*LAST_NAMES)) if name]):
        table["name"] = [joined(*row) for row in table[parts].itertuples(index=False)]
    # Canvas has the name under "Student", and the id that its other exports use under "ID".
    ids = ("id",) if "sisuserid" in headers else ()
    column = first(*ids, *IDS, "id", *PEOPLE, *EMAILS) or ("name" if "name" in table else None)
    if column is None:
        raise InputError(f'The roster has no column "student". Its columns are {listed(list(table.columns))}.')
    if "name" not in table and (person := first(*PEOPLE)) and person != column:
        table["name"] = table[person]
    table = table[~among(table.get("name", table[column]), ("points possible",))].drop_duplicates()
    if table.empty:
        raise InputError("The roster has no students.")

    student = table[column].map(student_id)
    flags = [name for name in ("consent", "withdrawn") if name in table]
    values = gather(
        *(partial(booleans, table[name]) for name in flags),
        lambda: reject(student, student == "", "the student is missing"),
        lambda: reject(student, student.duplicated() & (student != ""), "{} is listed twice, with different details"),
    )
    identifying = {"id", "sisloginid", "integrationid", *ALIASES["student"], *FIRST_NAMES, *LAST_NAMES, *FULL_NAMES}
    filters = [header for header in table if header not in OPTIONAL and key(header) not in identifying]
    roster = table[[*(name for name in OPTIONAL if name in table), *filters]].map(tidy_name).astype("str")
    roster.insert(0, "student", student)
    return roster.assign(**dict(zip(flags, values, strict=False))).reset_index(drop=True)
