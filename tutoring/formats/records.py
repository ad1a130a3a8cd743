"""JSON and JSON Lines: a list of records, an object that holds one, lists of cells, or lists by column."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tutoring.formats import limits
from tutoring.formats.errors import InputError
from tutoring.formats.grid import Grid
from tutoring.formats.systems import statements
from tutoring.formats.text import SKILL_SEPARATOR

START = re.compile(rb'\s*(\{\s*["}]|\[\s*[\[\]{"]|\[[\d\s,.]*\]\s*$)')
SPACE = re.compile(r"[\s\ufeff]*")
TOO_DEEP = f"The JSON is nested deeper than the limit of {limits.JSON_DEPTH} levels."


def read(data: bytes) -> Grid:
    """A record's line is its line in JSON Lines, and otherwise its place in the list."""
    limits.check_size(len(data), limits.JSON_BYTES, "The JSON")
    limits.check(data.count(b",") + data.count(b"["), limits.JSON_VALUES, "values in its JSON")
    numbered = _records(data.decode())
    headers: dict[str, int] = {}
    rows, lines = [], []
    for line, record in numbered:
        if statements.is_statement(record):
            record = statements.as_record(record)
        if isinstance(record, dict):
            cells = {headers.setdefault(name, len(headers)): text for name, text in _flatten(record, "", 1)}
            row = [cells.get(position, "") for position in range(len(headers))]
        elif isinstance(record, list):
            row = [_text(cell) for cell in record]
        else:
            raise InputError(f"Record {line} of the JSON is a single value. It should be an object or a list.")
        rows.append(row)
        lines.append(line)
        limits.check_shape(len(rows), len(row))
    return Grid.of_rows([list(headers), *rows], [0, *lines])


def _records(text: str) -> Iterator[tuple[int, Any]]:
    documents = _documents(text)
    line, first = next(documents)
    second = next(documents, None)
    if second is None:
        yield from enumerate(_unwrap(first), start=1)
        return
    for found in ([(line, first), second], documents):
        for line, document in found:
            page = document.get("statements") if isinstance(document, dict) else None
            yield from ((line, record) for record in (page if isinstance(page, list) else [document]))


def _documents(text: str) -> Iterator[tuple[int, Any]]:
    # Numbers stay as they were written, like every other cell.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    start, end, line = 0, 0, 1
    while (position := SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", start, position)
        start = position
        try:
            document, end = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise InputError(
                f"Line {error.lineno}, column {error.colno}: this is not valid JSON. {error.msg}."
            ) from error
        except RecursionError as error:
            raise InputError(TOO_DEEP) from error
        yield line, document


def _unwrap(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if statements.is_statement(document):
        return [document]
    lists = {name: value for name, value in document.items() if isinstance(value, list)}
    if "columns" in lists and "data" in lists:
        return [lists["columns"], *lists["data"]]
    if tables := [value for value in lists.values() if value and isinstance(value[0], dict | list)]:
        return max(tables, key=len)
    if lists and len(lists) == len(document) and len({len(value) for value in lists.values()}) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return [document]


def _flatten(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > limits.JSON_DEPTH:
        raise InputError(TOO_DEEP)
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.", depth + 1)
        else:
            yield _text(prefix + name), _text(value)


def _text(value: Any, depth: int = 1) -> str:
    if depth > limits.JSON_DEPTH:
        raise InputError(TOO_DEEP)
    if isinstance(value, list):
        return SKILL_SEPARATOR.join(_text(item, depth + 1) for item in value)
    if isinstance(value, dict):
        value = value.get("name", value.get("id"))
        return _text(value, depth + 1)
    # JSON can spell half of a surrogate pair, which is no text.
    return "" if value is None else str(value).encode(errors="replace").decode()
