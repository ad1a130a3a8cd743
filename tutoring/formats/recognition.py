"""Which format a table has, and which of its rows is the header."""

from tutoring.formats.grid import Grid
from tutoring.formats.options import Options
from tutoring.formats.reading import Format
from tutoring.formats.systems import long_table
from tutoring.formats.tables import likely_header

LONG = long_table.FORMAT
FORMATS = {form.name: form for form in (LONG,)}


def recognise(grid: Grid, options: Options) -> tuple[Format, int]:
    return LONG, likely_header(grid)


def fit(grid: Grid, options: Options) -> int:
    return 1
