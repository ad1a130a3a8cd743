import gzip
import io
import zipfile

import pytest

from tests.formats.samples import SAMPLES, as_ods, as_text, as_xlsx, as_zip, read
from tutoring.formats import limits
from tutoring.formats.answers import read_answers
from tutoring.formats.errors import InputError

PLAIN = as_text(SAMPLES["long"])
BOOK = as_xlsx(One=SAMPLES["long"])


@pytest.mark.parametrize(
    ("limit", "value", "data"),
    [
        ("FILE_BYTES", 100, PLAIN),
        ("UNPACKED_BYTES", 100, gzip.compress(PLAIN)),
        ("UNPACKED_BYTES", 100, as_zip({"a.csv": PLAIN})),
        ("WORKBOOK_BYTES", 100, BOOK),
        ("WORKBOOK_CELLS", 10, BOOK),
        ("JSON_BYTES", 5, b'[{"student": "Ana"}]'),
        ("JSON_VALUES", 3, b"[[1, 2], [3, 4]]"),
        ("ROWS", 3, PLAIN),
        ("COLUMNS", 3, PLAIN),
        ("CELLS", 10, PLAIN),
        ("ZIP_MEMBERS", 1, as_zip({"a.csv": PLAIN, "b.csv": PLAIN})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_refuses(monkeypatch, limit, value, data):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match="limit"):
        read(data)


def test_too_many_rows_are_refused_before_the_file_is_loaded(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 1000)
    file = io.BytesIO(b"a,b\n" * 3 * limits.MB)
    with pytest.raises(InputError, match="1,000 rows"):
        read_answers(file)
    assert file.tell() < 5 * limits.MB


def with_far_cell(place):
    with zipfile.ZipFile(io.BytesIO(BOOK)) as book:
        return as_zip({name: book.read(name).replace(b'r="F5"', b'r="%b"' % place) for name in book.namelist()})


TOO_MUCH = {
    "gzip that swells": lambda: gzip.compress(b"0" * limits.MB) * 5000,
    "archives in archives": lambda: gzip.compress(gzip.compress(gzip.compress(gzip.compress(PLAIN)))),
    "deep lists": lambda: b"[" * 100_000,
    "deep objects": lambda: b'{"a":' * 60 + b"1" + b"}" * 60,
    "columns": lambda: b"a," * 20_000,
    "one long row": lambda: PLAIN + b"x" * 9 * limits.MB,
    "far corner": lambda: with_far_cell(b"XFD1048576"),
    "far row": lambda: with_far_cell(b"F99999999"),
    "repeated cells": lambda: as_ods([["1"]], repeat_rows=50_000, repeat_cells=1000),
    "repeated text": lambda: as_ods([["x" * 10_000]], repeat_rows=1000, repeat_cells=100),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_small_files_that_would_take_much_memory(name):
    with pytest.raises(InputError, match="limit"):
        read(TOO_MUCH[name]())


def test_the_empty_rest_of_an_ods_sheet_does_not_count():
    with zipfile.ZipFile(io.BytesIO(as_ods(SAMPLES["long"]))) as book:
        rest = b'<table:table-row table:number-rows-repeated="1048000">'
        rest += b'<table:table-cell table:number-columns-repeated="1024"/></table:table-row></table:table>'
        data = as_zip({name: book.read(name).replace(b"</table:table>", rest) for name in book.namelist()})
    assert len(read(data).answers) == 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "not a table"),
        (gzip.compress(PLAIN)[:-20], "cut short"),
        (BOOK[:-200], "cut short"),
        (b'[{"student": "Ana",}]', "Line 1, column 19"),
        (b'student,question,score\nAna,"Q1,1\nBen,Q2,0\n', "quotation mark"),
        (b"student,question,score\nAna,Q1,1\nBen,Q2,0,5\nCy,Q1,1\n", "Line 3.*past the last header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_files(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)
