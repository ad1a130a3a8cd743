"""Which format a table has, and which of its rows is the header."""

from dataclasses import replace

from tutoring.formats.errors import InputError, listed, quoted
from tutoring.formats.grid import Grid
from tutoring.formats.headers import has_field
from tutoring.formats.options import Options
from tutoring.formats.reading import Format
from tutoring.formats.systems import (
    assistments,
    canvas_gradebook,
    canvas_outcomes,
    canvas_quiz,
    datashop_steps,
    datashop_transactions,
    google_forms,
    gradescope,
    gradescope_course,
    long_table,
    moodle,
    wide_columns,
    wide_table,
    xapi,
)
from tutoring.formats.tables import likely_header
from tutoring.formats.text import key

SYSTEMS = (
    xapi.FORMAT,
    datashop_steps.FORMAT,
    datashop_steps.KDD_CUP,
    datashop_transactions.FORMAT,
    assistments.FORMAT,
    canvas_outcomes.FORMAT,
    canvas_quiz.FORMAT,
    canvas_gradebook.FORMAT,
    google_forms.FORMAT,
    gradescope.FORMAT,
    gradescope_course.FORMAT,
    moodle.FORMAT,
)
LONG, WIDE = long_table.FORMAT, wide_table.FORMAT
FORMATS = {form.name: form for form in (*SYSTEMS, LONG, WIDE)}


def recognise(grid: Grid, options: Options) -> tuple[Format, int]:
    if options.format and options.format not in FORMATS:
        raise InputError(f"{quoted(options.format)} is not a format. Choose from {listed(list(FORMATS), most=20)}.")
    usual = likely_header(grid)
    for form in [FORMATS[options.format]] if options.format else (*SYSTEMS, LONG):
        if (row := header_row(grid, form)) is not None:
            return form, row
    if options.format and options.format not in (LONG.name, WIDE.name):
        raise InputError(f"The file does not have the columns of this format: {FORMATS[options.format].title}.")
    if mapped := {key(header) for header in options.columns.values() if header}:
        usual = next((n for n, row in enumerate(grid.top) if mapped <= set(map(key, row))), usual)
    elif (row := header_row(grid, WIDE)) is not None:
        usual = row
    if options.format:
        return FORMATS[options.format], usual
    keys = set(map(key, grid.top[usual]))
    is_long = has_field(keys, "question") or any(options.columns.get(field) for field in ("question", "score"))
    return LONG if is_long else WIDE, usual


def header_row(grid: Grid, form: Format) -> int | None:
    """The first row that is this format's header. Data is not searched: a cell there could pass for one."""
    rows = enumerate(grid.top[: likely_header(grid) + 3])
    return next((number for number, row in rows if form.recognises(row, set(map(key, row)))), None)


def fit(grid: Grid, options: Options) -> int:
    """How much a sheet looks like answers."""
    form, row = recognise(grid, replace(options, format=""))
    if form is WIDE:
        return 2 if len(wide_columns.question_columns(grid.under(row), set())) > 1 else 0
    return 2 if header_row(grid, form) is not None else 1
