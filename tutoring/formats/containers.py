"""From a file to its sheets. Containers are recognised by their content, since a stored upload has lost its name."""

import codecs
import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import chardet

from tutoring.formats import delimited, limits, records
from tutoring.formats.errors import Ambiguity, InputError, listed, quoted
from tutoring.formats.grid import Grid
lazy from tutoring.formats import workbook

Source = Path | str | bytes | IO[bytes]
Sheets = dict[str, Callable[[], Grid]]

GZIP, ZIP, OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
TABLE_SUFFIXES = {"", ".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".gz"}
NOT_A_TABLE = "This is not a table. Save it as CSV, TSV, XLSX, ODS or JSON; it may be gzipped or zipped."
MOST_WRAPPINGS = 3
# What spreadsheets and learning platforms write. Offered every encoding, the detector takes rare ones for these.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "latin-1", "cp1251", "cp932", "gb18030", "cp949"),
)


def choose_sheet(source: Source, wanted: str, fit: Callable[[Grid], int]) -> tuple[Grid, str, list[str]]:
    """The sheet named `wanted`, or else the one that `fit` rates highest; its name; and the names of all."""
    sheets = _sheets(_content(source), 0)
    names = list(sheets)
    if wanted and names != [""]:
        name = next(
            (name for name in (wanted, *names) if name in sheets and name.casefold() == wanted.casefold()), None
        )
        if name is None:
            raise Ambiguity(f"The file has no sheet {quoted(wanted)}. It has {listed(names)}.", "sheet", names)
        sheets = {name: sheets[name]}
    grids = {name: grid for name, load in sheets.items() if len(grid := load())}
    if not grids:
        raise InputError("The file is empty.")
    if len(grids) > 1:
        fits = {name: fit(grid) for name, grid in grids.items()}
        grids = {name: grid for name, grid in grids.items() if fits[name] == max(fits.values())}
    if len(grids) > 1:
        raise Ambiguity(f"The file holds several tables: {listed(list(grids))}. Choose one sheet.", "sheet", names)
    name, grid = grids.popitem()
    return grid, name, [] if names == [""] else names


def _content(source: Source) -> bytes:
    if isinstance(source, str | Path):
        with open(source, "rb") as file:
            return _content(file)
    if not isinstance(source, bytes):
        if source.seekable():
            limits.check_size(source.seek(0, io.SEEK_END), limits.FILE_BYTES, "The file")
            source.seek(0)
            _check_rows(source)
            source.seek(0)
        source = source.read()
    limits.check_size(len(source), limits.FILE_BYTES, "The file")
    return source


def _check_rows(file: IO[bytes]) -> None:
    """Count the lines before the file is held in memory."""
    lines = 0
    while block := file.read(4 * limits.MB):
        limits.check(lines := lines + block.count(b"\n"), limits.ROWS, "rows")


def _sheets(data: bytes, wrappings: int) -> Sheets:
    limits.check(wrappings, MOST_WRAPPINGS, "archives inside one another")
    if data.startswith(GZIP):
        return _sheets(_gunzip(data), wrappings + 1)
    if data.startswith(ZIP):
        return _unzip(data, wrappings)
    if data.startswith(OLD_EXCEL):
        return workbook.sheets(data)
    return {"": partial(_read_text, data)}


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, UnicodeError) as error:
        raise InputError("The file is damaged, cut short or has a password. Download or save it again.") from error


def _gunzip(data: bytes) -> bytes:
    # gzip does not state its size in a way that can be trusted.
    unpacked = io.BytesIO()
    with _unpacking(), gzip.open(io.BytesIO(data)) as file:
        while block := file.read(4 * limits.MB):
            unpacked.write(block)
            limits.check_unpacked(unpacked.tell(), file.fileobj.tell())  # type: ignore[union-attr]
    return unpacked.getvalue()


def _unzip(data: bytes, wrappings: int) -> Sheets:
    with _unpacking():
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = archive.infolist()
        limits.check(len(parts), limits.ZIP_MEMBERS, "files in its zip")
        limits.check_unpacked(sum(part.file_size for part in parts), len(data))
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise InputError("The zip uses an unusual compression. Unpack it, and send the file inside.")
        if WORKBOOK_PARTS.intersection(archive.namelist()):
            workbook.check_extent(archive)
            return workbook.sheets(data)
        sheets, size = {}, 0
        for part in filter(_may_be_table, parts):
            content = archive.open(part).read(part.file_size)
            content = _gunzip(content) if content.startswith(GZIP) else content
            limits.check_unpacked(size := size + len(content), len(data))
            for name, load in _sheets(content, wrappings + 1).items():
                sheets[f"{part.filename}: {name}" if name else part.filename] = load
    if not sheets:
        raise InputError(NOT_A_TABLE)
    return sheets


def _may_be_table(part: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(part.filename.lower())
    aside = part.is_dir() or path.name.startswith((".", "~$", "readme", "license")) or "__macosx" in path.parts
    return not aside and path.suffix in {*TABLE_SUFFIXES, ".zip"}


def _read_text(data: bytes) -> Grid:
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=ENCODINGS)["encoding"]
    if encoding is None or data.startswith((b"%PDF", b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml")):
        raise InputError(NOT_A_TABLE)
    if encoding != "ascii":
        try:
            data = codecs.decode(data, encoding).encode()
        except UnicodeError as error:
            raise InputError("The file's text is damaged. Save it again as CSV UTF-8.") from error
    if not data or data.isspace():
        return Grid.of_rows([], [])
    return records.read(data) if records.START.match(data) else delimited.read(data)
