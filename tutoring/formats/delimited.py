"""CSV and its kin: commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from tutoring.formats import limits
from tutoring.formats.errors import InputError
from tutoring.formats.grid import CELL, Grid, as_columns

# In a tie the earlier wins, since text and numbers often hold commas.
SEPARATORS = "\t;|,"
SAMPLE_BYTES = limits.MB
SAMPLE_ROWS = 200

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.ROW_BYTES))


def read(data: bytes) -> Grid:
    """`data` is UTF-8."""
    if b"\r" in data[:SAMPLE_BYTES] and b"\r\n" not in data[:SAMPLE_BYTES]:
        data = data.replace(b"\r", b"\n")
    line_count = data.count(b"\n") + (not data.endswith(b"\n"))
    sample = data[:SAMPLE_BYTES].decode(errors="ignore")
    separator, width = _layout(sample)
    limits.check(line_count, limits.ROWS, "rows")
    limits.check(width, limits.COLUMNS, "columns")
    if separator == "\t" and b'"' in data and (grid := _read_bare_tabs(data, width)):
        return grid
    if separator == "," and sample.count(', "') > sample.count(',"'):
        data = re.sub(rb'("[^"]*")|(?<=,) +(?=")', rb"\1", data)
    table, uneven = _parse(data, separator, width, quote='"')
    columns = _with_uneven_rows(table, uneven, separator) if uneven else table.columns
    rows = len(columns[0])
    lines = np.arange(1, rows + 1, dtype=np.int32)
    if line_count != rows:
        breaks = sum(_line_breaks(column) for column in columns)
        lines = lines + np.cumsum(breaks) - breaks
        _check_quotes(data, separator, lines, np.asarray(breaks))
    return Grid.of_columns(columns, lines)


def _layout(sample: str) -> tuple[str, int]:
    """The separator that gives the most rows of one width, and that width."""
    best, layout = (0, 0), (",", 1)
    for separator in SEPARATORS:
        if separator in sample:
            rows = islice(filter(None, csv.reader(io.StringIO(sample, newline=""), delimiter=separator)), SAMPLE_ROWS)
            widths = Counter(len(row) for row in rows if len(row) > 1)
            count, width = max(((count, width) for width, count in widths.items()), default=(0, 0))
            if (fit := (widths.total(), count)) > best:
                best, layout = fit, (separator, width)
    return layout


def _parse(data: bytes, separator: str, width: int, quote: str | bool) -> tuple[pa.Table, dict[int, str]]:
    """The rows of the usual width, and the text of each other row by its position."""
    uneven: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    names = [str(position) for position in range(width)]
    batches, rows = [], 0
    try:
        for batch in arrow_csv.open_csv(
            pa.BufferReader(data if data.endswith((b"\n", b"\r")) or len(data) > SAMPLE_BYTES else data + b"\n"),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=limits.ROW_BYTES),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char=quote,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, CELL)),
        ):
            batches.append(batch)
            rows += len(batch)
            limits.check_shape(rows + len(uneven), width)
    except pa.ArrowInvalid as error:
        raise InputError(
            f"After row {rows + len(uneven):,}, a quotation mark is never closed "
            f"or a row is longer than the limit of {limits.ROW_BYTES // limits.MB} MB."
        ) from error
    return pa.Table.from_batches(batches, pa.schema(dict.fromkeys(names, CELL))), uneven


def _read_bare_tabs(data: bytes, width: int) -> Grid | None:
    """DataShop does not escape quotation marks. Where every line is a whole row, they cannot be hiding a tab."""
    table, uneven = _parse(data, "\t", width, quote=False)
    if any(text.strip() for text in uneven.values()):
        return None
    columns = [
        pa.chunked_array(
            [pa.DictionaryArray.from_arrays(part.indices, _unquoted(part.dictionary)) for part in column.chunks], CELL
        )
        for column in table.columns
    ]
    return Grid.of_columns(columns, np.delete(np.arange(1, len(table) + len(uneven) + 1), list(uneven)))


def _unquoted(cells: pa.Array) -> pa.Array:
    inner = pc.replace_substring(pc.utf8_slice_codeunits(cells, 1, -1), '""', '"')
    return pc.if_else(pc.match_substring_regex(cells, r'^"([^"]|"")*"$'), inner, cells)


def _with_uneven_rows(table: pa.Table, uneven: dict[int, str], separator: str) -> list[pa.ChunkedArray]:
    """All rows in their order, filled up to the widest."""
    rows = [next(csv.reader([text], delimiter=separator), []) for text in uneven.values()]
    width = max(table.num_columns, *map(len, rows))
    total = len(table) + len(rows)
    limits.check_shape(total, width)
    is_uneven = np.zeros(total, dtype=bool)
    is_uneven[list(uneven)] = True
    order = np.where(is_uneven, len(table) + np.cumsum(is_uneven), np.cumsum(~is_uneven)) - 1
    empty = pa.chunked_array([pa.DictionaryArray.from_arrays(np.zeros(len(table), dtype=np.int32), [""])])
    even = table.columns + [empty] * (width - table.num_columns)
    pairs = zip(even, as_columns(rows, width), strict=True)
    return [pa.chunked_array(most.chunks + rest.chunks).take(order) for most, rest in pairs]


def _line_breaks(column: pa.ChunkedArray) -> np.ndarray:
    counts = [pc.count_substring(chunk.dictionary, "\n").take(chunk.indices) for chunk in column.chunks]
    return pa.chunked_array(counts).to_numpy()


def _check_quotes(data: bytes, separator: str, lines: np.ndarray, breaks: np.ndarray) -> None:
    """A cell may hold line breaks. But where a quotation mark was left open, they are rows that it swallowed."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n")
    passed = 0
    for line, count in zip(lines[breaks > 0].tolist(), breaks[breaks > 0].tolist(), strict=True):
        row = list(islice(text, line - 1 - passed, line + count - passed))
        passed = line + count
        try:
            list(csv.reader(row, delimiter=separator, strict=True))
        except csv.Error as error:
            raise InputError(f"Line {line}: a quotation mark is opened and never closed.") from error
