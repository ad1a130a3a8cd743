"""How much input is accepted. docs/formats.md states the same figures."""

from tutoring.formats.errors import InputError

MB = 1_000_000

FILE_BYTES = 2_000 * MB
UNPACKED_BYTES = 2_000 * MB
WORKBOOK_BYTES = 500 * MB
JSON_BYTES = 500 * MB
ROW_BYTES = 4 * MB
# Real exports pack about 5 to 50 times. Past this size, a far higher ratio is refused without unpacking the rest.
RATIO_FREE_BYTES = 50 * MB
PACKING_RATIO = 300
ZIP_MEMBERS = 1_000
ROWS = 20_000_000
COLUMNS = 16_384
CELLS = 250_000_000
WORKBOOK_CELLS = 30_000_000
JSON_VALUES = 30_000_000
JSON_DEPTH = 50


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The file has more than {limit:,} {what}, which is the limit. Split it into smaller files.")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit // MB:,} MB. Split it into smaller files.")


def check_shape(rows: int, columns: int) -> None:
    check(rows, ROWS, "rows")
    check(columns, COLUMNS, "columns")
    check(rows * columns, CELLS, "cells")


def check_unpacked(size: int, packed: int) -> None:
    check_size(size, UNPACKED_BYTES, "Unpacked, the file")
    if size > max(RATIO_FREE_BYTES, packed * PACKING_RATIO):
        raise InputError(
            f"The file unpacks to more than {PACKING_RATIO} times its size, which is the limit. Send it unpacked."
        )
