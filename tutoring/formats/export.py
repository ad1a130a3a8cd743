"""Frames to CSV and XLSX. A user's text stays text: a spreadsheet never takes it for a formula."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
lazy from xlsxwriter import Workbook

from tutoring.formats.errors import InputError

# Text that starts so is written after an apostrophe, which the readers take off again.
GUARDED = r"'*(?:\s*[=+@-]|[\t\r])"
NUMBER = r"^[+-]?[0-9]+(\.[0-9]+)?$"
CHUNK_ROWS = 100_000
SHEET_ROWS = 1_048_575


def csv_chunks(frames: pd.DataFrame | Iterable[pd.DataFrame], *, for_excel: bool = False) -> Iterator[bytes]:
    """UTF-8 CSV in pieces, from one frame or from several with the same columns. Numbers are not rounded.

    `for_excel` adds the byte-order mark without which Excel garbles accents.
    """
    for number, frame in enumerate([frames] if isinstance(frames, pd.DataFrame) else frames):
        if number == 0:
            header = ",".join(_guard(pa.array([str(name) for name in frame.columns], pa.string())).to_pylist())
            yield f"{header}\n".encode("utf-8-sig" if for_excel else "utf-8")
        for start in range(0, len(frame), CHUNK_ROWS):
            cells = [_cells(column).fill_null("") for _, column in frame.iloc[start : start + CHUNK_ROWS].items()]
            lines = pc.binary_join_element_wise(*cells, ",")
            yield (
                pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer().to_pybytes()
                + b"\n"
            )


def csv_bytes(frame: pd.DataFrame, *, for_excel: bool = False) -> bytes:
    return b"".join(csv_chunks(frame, for_excel=for_excel))


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iufbM":
        values = pa.array(column, from_pandas=True)
        values = values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values
        return _times(values) if column.dtype.kind == "M" else values.cast(pa.string())
    codes, texts = pd.factorize(column)
    return _guard(pa.array([str(text) for text in texts], pa.string())).take(pa.array(codes, mask=codes < 0))


def _times(values: pa.Array) -> pa.Array:
    text = values.cast(pa.timestamp("us"), safe=False).cast(pa.string())
    text = pc.replace_substring(text, ".000000", "")
    return pc.binary_join_element_wise(text, "Z", "") if values.type.tz else text


def _guard(texts: pa.Array) -> pa.Array:
    risky = pc.and_not(pc.match_substring_regex(texts, f"^{GUARDED}"), pc.match_substring_regex(texts, NUMBER))
    texts = pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)
    enclosed = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    # Semicolons and tabs too, since some spreadsheets split cells there.
    return pc.if_else(pc.match_substring_regex(texts, r'[",;|\t\r\n]'), enclosed, texts)


def xlsx_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook with a sheet for each frame. Times are in UTC."""
    file = io.BytesIO()
    settings = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with Workbook(file, {**settings, "default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
        bold = book.add_format({"bold": True})
        for title, frame in sheets.items():
            if len(frame) > SHEET_ROWS:
                raise InputError(f"A sheet holds at most {SHEET_ROWS:,} rows, and this has {len(frame):,}. Use CSV.")
            name = re.sub(r"[\[\]:*?/\\']", " ", title)[:31].strip()
            taken = name.lower() in {sheet.name.lower() for sheet in book.worksheets()}
            sheet = book.add_worksheet(None if taken else name)
            # Left to itself, the library takes "{=...}" for a formula whatever its settings.
            sheet.add_write_handler(str, _write_text)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, max(frame.shape[1] - 1, 0), 20)
            sheet.write_row(0, 0, [str(header) for header in frame.columns], bold)
            for number, row in enumerate(zip(*(_sheet_cells(column) for _, column in frame.items()), strict=True), 1):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    sheet.write_string(row, column, f"'{text}" if re.match(f"'{GUARDED}", text) else text, *style)
    # Any other status, as for text that was cut to a cell's length, would end the row here.
    return 0


def _sheet_cells(column: pd.Series) -> list[object]:
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        column = column.dt.tz_convert(None)
    elif column.dtype.kind == "f":
        column = column.replace([np.inf, -np.inf], np.nan)
    elif column.dtype.kind == "O":
        column = column.astype(object).map(lambda cell: str(cell) if isinstance(cell, list | tuple | dict) else cell)
    return column.astype(object).where(column.notna(), None).tolist()
