"""Writing a research bundle as zipped CSV files or as a workbook."""

import json
import zipfile
from collections.abc import Iterator
from typing import IO

import pandas as pd

from analytics.reports.bundle import Bundle
from tutoring.formats.errors import InputError
from tutoring.formats.export import SHEET_ROWS, csv_chunks, xlsx_bytes

MOST_WORKBOOK_ROWS = 4_000_000


def write_zip(bundle: Bundle, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("about.txt", "".join(f"{name}: {value}\n" for name, value in bundle.about().items()))
        archive.writestr("settings.json", json.dumps(bundle.settings, indent=2))
        for name, frame in _tables(bundle):
            with archive.open(f"{name}.csv", "w", force_zip64=True) as member:
                member.writelines(csv_chunks(frame))


def write_xlsx(bundle: Bundle, file: IO[bytes]) -> None:
    """A table that is longer than a sheet goes on over further sheets."""
    sheets = {"about": pd.DataFrame(bundle.about().items(), columns=["item", "value"])}
    for name, frame in _tables(bundle):
        if sum(map(len, sheets.values())) + len(frame) > MOST_WORKBOOK_ROWS:
            raise InputError(f"This is more than {MOST_WORKBOOK_ROWS:,} rows: too many for Excel. Take the zipped CSV.")
        for number, start in enumerate(range(0, max(len(frame), 1), SHEET_ROWS), 1):
            sheets[name if number == 1 else f"{name} {number}"] = frame.iloc[start : start + SHEET_ROWS]
    bundle.inputs.progress(0.9, "Writing the workbook")
    file.write(xlsx_bytes(sheets))


def _tables(bundle: Bundle) -> Iterator[tuple[str, pd.DataFrame]]:
    yield "dictionary", bundle.dictionary()
    for number, part in enumerate(bundle.parts):
        bundle.inputs.progress(0.9 * number / len(bundle.parts), f"Adding {part.name}")
        yield part.name, part.read()[list(part.columns)]
