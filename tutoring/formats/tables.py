"""Small files with known columns, in any container."""

from collections.abc import Sequence

import pandas as pd

from tutoring.formats.containers import Source, choose_sheet
from tutoring.formats.errors import InputError, listed, quoted, reject
from tutoring.formats.grid import Grid
from tutoring.formats.headers import ALIASES
from tutoring.formats.text import key


def read_table(
    source: Source, required: Sequence[str], optional: Sequence[str] = (), *, sheet: str = ""
) -> pd.DataFrame:
    """The file's cells as text, indexed by line. An empty cell is "".

    Required and optional columns get the names given here, however the file spells them. An optional column that the
    file lacks is left out. Other columns keep their headers.
    """

    def fit(grid: Grid) -> int:
        return max(len(_positions(row, required)) for row in grid.top)

    grid, _, _ = choose_sheet(source, sheet, fit)
    best = fit(grid)
    rows = [number for number, row in enumerate(grid.top) if len(_positions(row, required)) == best]
    table = grid.under(likely_header(grid, rows))
    found = _positions(table.headers, [*required, *optional])
    if missing := [name for name in required if name not in found]:
        raise InputError(f"The file has no column {listed(missing)}. Its columns are {listed(table.headers)}.")
    check_width(table)
    names = {position: name for name, position in found.items()}
    columns: dict[str, pd.Series] = {}
    for position, header in enumerate(table.headers):
        cells = table.text(position)
        name = names.get(position, str(cells.name))
        if position in names:
            check_single(table, position)
        if position in names or ((header or (cells != "").any()) and name not in columns and name not in found):
            columns[name] = cells.astype("str")
    return pd.DataFrame(columns, index=table.index)


def _positions(headers: Sequence[str], names: Sequence[str]) -> dict[str, int]:
    """Where each column stands, under its own name or else under another that people use for it."""
    keys = [key(header) for header in headers]
    found = {name: keys.index(key(name)) for name in names if key(name) in keys}
    found |= {name: headers.index(name) for name in names if name in headers}
    for name in names:
        free = [keys.index(other) for other in ALIASES.get(name, ()) if other in keys]
        if name not in found and (free := [position for position in free if position not in found.values()]):
            found[name] = free[0]
    return found


def likely_header(grid: Grid, rows: Sequence[int] | None = None) -> int:
    """The first of these top rows that is about as full as the fullest. A title fills only a cell or two."""
    filled = {row: sum(map(bool, grid.top[row])) for row in (range(len(grid.top)) if rows is None else rows)}
    most = max(filled.values())
    # The corner above the students' names may be empty.
    return next(
        row for row, count in filled.items() if count + (not grid.top[row][0]) >= 0.75 * most and count >= most / 2
    )


def check_width(table: Grid) -> None:
    """Cells past the last header mean that a row was split at a comma inside a name or a number."""
    last = max((position for position, header in enumerate(table.headers) if header), default=0)
    for position in range(last + 1, len(table.headers)):
        cells = table.text(position)
        cause = (
            "{} stands past the last header; put quotation marks around cells that hold the separator, or add a header"
        )
        reject(cells, cells != "", cause)


def check_single(table: Grid, position: int) -> None:
    """Refuse a column whose header stands twice, above different cells."""
    header = table.headers[position]
    twins = [other for other, text in enumerate(table.headers) if text == header and other != position]
    if header and any(table.text(twin).tolist() != table.text(position).tolist() for twin in twins):
        raise InputError(f"The file has more than one column {quoted(header)}. Rename or delete all but one.")
