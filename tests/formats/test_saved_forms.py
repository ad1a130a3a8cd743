"""A file as people save it gives the same answers as a clean one."""

import csv
import datetime
import gzip
import json
import re

import pandas as pd
import pytest

from tests.formats.samples import SAMPLES, as_ods, as_text, as_xlsx, as_zip, found, read
from tutoring.formats.errors import Ambiguity, BadCells


def changed(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def decimal_comma(cell):
    return cell.replace(".", ",") if re.fullmatch(r"\d+\.\d+", cell) else cell


FORMS = {
    "tabs": lambda rows: as_text(rows, "\t"),
    "semicolons": lambda rows: as_text(changed(rows, decimal_comma), ";"),
    "windows": lambda rows: as_text(rows, ending="\r\n", encoding="cp1252"),
    "old mac": lambda rows: as_text(rows, ending="\r", quoting=csv.QUOTE_ALL),
    "byte-order mark": lambda rows: as_text(rows, encoding="utf-8-sig"),
    "utf-16": lambda rows: as_text(rows, "\t", "\r\n", "utf-16"),
    "sep line": lambda rows: b"sep=;\n" + as_text(rows, ";"),
    "title": lambda rows: as_text([["Class 7b, October"], [], *rows]),
    "empty rows": lambda rows: as_text([each for row in rows for each in (row, [], [""] * len(row))]),
    "spaces": lambda rows: as_text(changed(rows, lambda cell: f" {cell}\u00a0")),
    "total row": lambda rows: as_text([*rows, ["Total", *[""] * (len(rows[0]) - 2), "9"]]),
    "gzip": lambda rows: gzip.compress(as_text(rows)),
    "zip": lambda rows: as_zip({"README.txt": "About, this", "Quiz.csv": as_text(rows)}),
    "xlsx": lambda rows: as_xlsx(One=rows),
    "ods": as_ods,
    "json": lambda rows: json.dumps(rows).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_in_every_form(name, form):
    pd.testing.assert_frame_equal(read(FORMS[form](SAMPLES[name])).answers, read(SAMPLES[name]).answers)


@pytest.mark.parametrize("name", SAMPLES)
def test_headers_in_capitals(name):
    header, *rows = SAMPLES[name]
    assert found([[cell.upper() for cell in header], *rows], "student", "score") == found(
        SAMPLES[name], "student", "score"
    )


def one_answer(score="1", time=""):
    return [["student", "question", "score", "time"], ["Ana", "Q1", score, time]]


@pytest.mark.parametrize(
    ("written", "score"),
    [("75%", 0.75), ("3/4", 0.75), ("0,75", 0.75), (".75", 0.75), ("\uff11", 1), ("TRUE", 1), ("false", 0)],
)
def test_spellings_of_a_score(written, score):
    assert found(one_answer(written), "score") == [(score,)]


@pytest.mark.parametrize("written", ["75", "0.75", "75%"])
@pytest.mark.parametrize("text", ["student|question|percent\nAna|Q1|{}", "student|Q1 (%)|Q2 (%)\nAna|{}|"])
def test_a_column_of_percentages(text, written):
    assert found(text.format(written), "score") == [(0.75,)]


@pytest.mark.parametrize(
    "written",
    [
        "2026-10-13T14:30:00Z",
        "2026-10-13 16:30+02:00",
        "13.10.2026 14:30",
        "10/13/26 2:30 PM",
        "13/10/2026 14:30",
        "Tue, 13 Oct 2026 14:30:00 GMT",
        "October 13, 2026 at 2:30pm",
        "13 octobre 2026, 14:30",
        "1791901800",
        "1791901800000",
    ],
)
def test_spellings_of_a_time(written):
    assert found(one_answer(time=written), "time") == [(pd.Timestamp("2026-10-13 14:30Z"),)]


def test_day_and_month_are_asked_about():
    rows = one_answer(time="03/04/2026")
    with pytest.raises(Ambiguity) as asked:
        read(rows)
    assert asked.value.option == "date_order"
    assert [read(rows, date_order=order).answers.time[0].month for order in asked.value.choices] == [4, 3]


def test_times_without_a_zone_are_in_the_chosen_one():
    rows = one_answer(time="2026-07-01 12:00")
    assert found(rows, "time", time_zone="Europe/Berlin") == [(pd.Timestamp("2026-07-01 10:00Z"),)]


def test_typed_cells_of_a_workbook_and_of_json():
    header, row = ["student", "question", "score", "time"], [12, "Q1", True, datetime.datetime(2026, 4, 3, 9)]
    for data in (as_xlsx(One=[header, row]), json.dumps([dict(zip(header, row, strict=True))], default=str).encode()):
        assert found(data, "student", "score", "time") == [("12", 1, pd.Timestamp("2026-04-03 09:00Z"))]


def test_a_name_in_another_letter_case_is_the_same_name():
    text = "student|question|skill|score\nAna|1|Area|1\nANA|2|Area|1\nAna|3|area~~x|1\naBc1|4|X|1\nabC1|4|X|1"
    assert found(text, "student", "skill") == [("Ana", "Area")] * 2 + [("Ana", "Area~~x"), ("aBc1", "X"), ("abC1", "X")]
    assert '"ANA"' in read(text).notes[0]


def test_sheets_are_chosen_by_their_content_or_asked_about():
    assert read(as_xlsx(Notes=[["Read me"]], Marks=SAMPLES["long"])).sheet == "Marks"
    both = as_xlsx(One=SAMPLES["long"], Two=SAMPLES["moodle"])
    with pytest.raises(Ambiguity) as asked:
        read(both)
    assert (asked.value.option, asked.value.choices) == ("sheet", ["One", "Two"])
    assert read(both, sheet="two").format == "moodle"


def test_unknown_columns_are_asked_about_and_can_be_mapped():
    text = "wer|was|wie\n" + "Ana|Q1|1\nAna|Q2|0\n"
    with pytest.raises(Ambiguity) as asked:
        read(text)
    assert (asked.value.option, asked.value.choices) == ("columns", ["wer", "was", "wie"])
    assert found(text, columns={"student": "wer", "question": "was", "score": "wie"})[1] == ("Ana", "Q2", "", 0)


def test_a_maximum_is_never_guessed():
    text = "student|Q1|Q2\nKC|3|1\nMax|1|0"
    with pytest.raises(Ambiguity, match='Line 2, column "Q1"'):
        read(text)
    assert found(text, "student", "score", maximum=4, maxima={"Q2": 1}) == [
        ("KC", 0.75),
        ("KC", 1),
        ("Max", 0.25),
        ("Max", 0),
    ]


def test_two_rows_with_one_name_are_asked_about():
    text = "name|Q1|Q2\nAna|1|0\nAna|0|0"
    with pytest.raises(Ambiguity) as asked:
        read(text)
    assert [read(text, same_names=choice).answers.student.nunique() for choice in asked.value.choices] == [2, 1]


def test_errors_name_line_column_and_cause():
    rows = [["A title"], *one_answer("#DIV/0!"), ["Ben", "Q\n1", "1", ""], ["", "Q1", "1", "soon"]]
    with pytest.raises(BadCells) as error:
        read(rows)
    assert [(each.line, each.column) for each in error.value.problems] == [(3, "score"), (6, "time"), (6, "student")]
    assert '"#DIV/0!" is not a score' in str(error.value)


@pytest.mark.parametrize("header", ["Q1 (4)", "Q1 (4 pts)", "Q1 /4", "Q1 [max 4]", "Q1 out of 4"])
def test_a_maximum_in_the_header(header):
    assert found(f"student|{header}|Q2 (2)\nAna|1|1", "question", "score")[0] == ("Q1", 0.25)


def test_only_questions_are_read_as_questions():
    text = "name|Female|Sum of angles|Q2 (1)|Q2 (2)|Average of all\nAna|1|1|0|1|0.67"
    assert found(text, "question", "score") == [("Sum of angles", 1), ("Q2 (1)", 0), ("Q2 (2)", 1)]
