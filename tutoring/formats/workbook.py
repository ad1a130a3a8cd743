"""Excel and OpenDocument workbooks."""

import datetime
import io
import re
from collections.abc import Callable
from functools import partial
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from tutoring.formats import limits
from tutoring.formats.errors import InputError
from tutoring.formats.grid import Grid

UNREADABLE = "The workbook is damaged or has a password. Open it, and save it again as XLSX or CSV."
FAR_COLUMN = re.compile(rb'\sr="([A-Z]+)\d+"[^<>/]*>')
FAR_ROW = re.compile(rb'\sr="[A-Z]+(\d{4,12})"[^<>/]*>')
# A sheet, a row or a cell: its kind, its attributes, and all up to the next of them.
ODS_PART = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(?=[\s/>])([^<>]*+)>((?:[^<]++|<(?!/?table:))*+)")
ODS_REPEATS = re.compile(rb"-repeated=.([0-9]{1,18})")


def sheets(data: bytes) -> dict[str, Callable[[], Grid]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError as error:
        raise InputError(UNREADABLE) from error
    shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    return {name: partial(_read, book, name) for name in shown}


def check_extent(archive: ZipFile) -> None:
    """A sheet is loaded as one rectangle, so two cells in far corners of a tiny file could fill the memory."""
    limits.check_size(
        sum(part.file_size for part in archive.infolist()), limits.WORKBOOK_BYTES, "Unpacked, the workbook"
    )
    if "content.xml" in archive.namelist():
        _check_repeats(archive.read("content.xml"))
    for name in archive.namelist():
        if "worksheets/" in name:
            xml = archive.read(name)
            if far := {match[1] for match in FAR_COLUMN.finditer(xml)}:
                last = max(far, key=lambda letters: (len(letters), letters))[:4]
                columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last)))
                rows = max((int(match[1]) for match in FAR_ROW.finditer(xml)), default=1)
                limits.check(rows * columns, limits.WORKBOOK_CELLS, "cells in a sheet")


def _check_repeats(xml: bytes) -> None:
    """OpenDocument writes equal neighbours once, with a count. Only the empty end of a row or sheet is never loaded."""
    row = column = height = width = size = 0
    rows = 1
    for match in ODS_PART.finditer(xml):
        kind, attributes, content = match.groups()
        count = int(repeated[1]) if (repeated := ODS_REPEATS.search(attributes)) else 1
        if kind is None:
            row = height = width = 0
        elif kind == b"-row":
            row, rows, column = row + count, count, 0
        else:
            column += count
            if b"value-type" in attributes:
                height, width, size = row, max(width, column), size + rows * count * len(content)
                limits.check(height * width, limits.WORKBOOK_CELLS, "cells in a sheet")
                limits.check_size(size, limits.WORKBOOK_BYTES, "Unpacked, the workbook")


def _read(book: CalamineWorkbook, name: str) -> Grid:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    except CalamineError as error:
        raise InputError(UNREADABLE) from error
    limits.check(sheet.height * sheet.width, limits.WORKBOOK_CELLS, "cells in a sheet")
    rows = [[cell if type(cell) is str else _text(cell) for cell in row] for row in sheet.to_python()]
    first = sheet.start[0] + 1 if sheet.start else 1
    return Grid.of_rows(rows, range(first, first + len(rows)))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else repr(cell)
    if isinstance(cell, datetime.timedelta):
        return str(cell.total_seconds())
    return str(cell)
