import json

import pandas as pd
import pytest

from tests.formats.samples import SAMPLES, found, read
from tutoring.formats.answers import read_statements
from tutoring.formats.errors import Ambiguity, InputError
from tutoring.formats.recognition import FORMATS

A, B, STEP = "a@example.com", "b@example.com", "Unit One / P / "
# The answers, and the lines that are skipped.
RIGHT = {
    "long": (
        [
            ("007", "Q1", "Brüche (kürzen)", 0.75),
            ("NA", "Q2", "Größen, x~~Area", 0),
            ("Jörg Müßig", "Q1", "Brüche (kürzen)", 1),
        ],
        [5],
    ),
    "wide": ([("01", "Q1", "", 0.5), ("01", "Q2", "", 1), ("02", "Q1", "", 1), ("02", "Q3", "", 0)], [2, 5]),
    "datashop-transactions": ([("s1", STEP + "a", "add~~carry", 0), ("s1", STEP + "a", "add", 1)], [2, 4, 6]),
    "datashop-steps": ([("s1", STEP + "a", "add, [fast]~~carry; twice", 0), ("s1", STEP + "b", "", 1)], [4]),
    "kdd-cup": ([("s1", STEP + "a", "carry", 0), ("s1", STEP + "b", "add", 1)], []),
    "assistments": (
        [
            ("7", "200", "Skill 13", 0),
            ("7", "311", "Area~~Ratio", 1),
            ("8", "400", "Area~~Ratio", 1),
            ("8", "500", "", 0),
        ],
        [4, 5],
    ),
    "canvas-quiz": (
        [("11", "51: Add. Then check.", "", 0), ("11", "53: Why", "", 0.25), ("11", "51: Add. Then check.", "", 1)],
        [],
    ),
    "canvas-gradebook": ([("11", "Quiz (91)", "", 0.8), ("12", "Lab (92)", "", 0.25)], [2, 3, 6]),
    "canvas-outcomes": ([("11", "Lab (9) / Graphs", "Graphs", 0.75), ("11", "Lab (9) / Units", "Units", 0)], [3]),
    "moodle": ([(A, "Quiz / Q. 1", "", 1), (B, "Quiz / Q. 1", "", 0), (B, "Quiz / Q. 2", "", 0.25)], [4, 5]),
    "gradescope": ([(A, "Quiz / 1.1: Limits", "", 1), (A, "Quiz / 2: Sums", "", 0.8)], [3, 4]),
    "gradescope-course": ([(A, "Lab 1", "", 0.75), (B, "Lab 1", "", 1), (B, "Lab 2", "", 0.5)], []),
    "google-forms": ([(A, "Quiz / 7 x 8", "", 0.5)], []),
}


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"xapi"}))
def test_each_format_is_recognised_and_read(name):
    reading = read(SAMPLES[name])
    assert reading.format == name
    assert (found(SAMPLES[name]), reading.skipped.line.tolist()) == RIGHT[name]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_header_alone_is_refused(name):
    with pytest.raises(InputError):
        read(SAMPLES[name][:1])


def test_the_skill_model_is_named_and_can_be_chosen():
    reading = read(SAMPLES["datashop-transactions"])
    assert (reading.skill_model, reading.skill_models) == ("Mine", ["Single-KC", "Mine"])
    assert found(SAMPLES["datashop-steps"], "skill", skill_model="yours") == [("all",), ("all",)]
    with pytest.raises(Ambiguity) as asked:
        read(SAMPLES["datashop-steps"], skill_model="Theirs")
    assert asked.value.choices == ["Mine", "Yours"]


@pytest.mark.parametrize(
    ("second", "titles"),
    [
        ("Lab (part 2) (92)", ["Quiz", "Lab (part 2)"]),
        ("quiz (92)", ["Quiz (91)", "quiz (92)"]),
        ("(92)", ["Quiz", "(92)"]),
    ],
)
def test_an_assignments_title_keeps_canvass_number_only_where_it_is_needed(second, titles):
    rows = [[second if cell == "Lab (92)" else cell for cell in row] for row in SAMPLES["canvas-gradebook"]]
    assert found(rows, "question", "assessment") == list(zip(["Quiz (91)", second], titles, strict=True))


def test_scaffolds_can_be_left_out():
    assert ("200",) not in found(SAMPLES["assistments"], "question", skip_scaffolds=True)


@pytest.mark.parametrize("written", ["12000", "12,000", "12.000", "12000.0"])
def test_milliseconds_may_have_their_thousands_marked(written):
    rows = [[written if cell == "12000" else cell for cell in row] for row in SAMPLES["assistments"]]
    assert found(rows, "seconds")[0] == (12,)


def test_a_moodle_dash_can_count_as_wrong():
    assert read(SAMPLES["moodle"]).has_dashes
    assert (A, "Quiz / Q. 2", "", 0) in found(SAMPLES["moodle"], dash_is_wrong=True)


def test_two_quizzes_keep_their_questions_apart_and_two_downloads_do_not():
    one, again, other = (
        set(found(SAMPLES["moodle"], "question", file_name=name)) for name in ("w1.csv", "w1 (2).csv", "w2.csv")
    )
    assert one == again
    assert one.isdisjoint(other)


def test_moodle_in_german():
    text = """
        Nachname|Vorname|E-Mail-Adresse|Status|Begonnen am|Beendet|Verbrauchte Zeit|Bewertung/2,00|F 1 /2,00
        Roy|Ben|b@example.com|Beendet|3. März 2026 09:00|3. März 2026 09:10|10 Minuten|0,50|0,50
        Sum|Ana|a@example.com|In Bearbeitung|3. März 2026 09:00|-|-|-|-
        Gesamtdurchschnitt|||||||0,50|0,50"""
    assert found(text, "student", "score", "time") == [(B, 0.25, pd.Timestamp("2026-03-03 09:10Z"))]


@pytest.mark.parametrize(
    "text",
    [
        "Ma so|Tinh trang|Bat dau|Hoan thanh|Thoi gian|Diem/2,00|Q. 1 /2,00\n17|Xong|-|3 March 2026 9:10|1 phut|1|1",
        "ID number|Grade/2.00|Q. 1 /2.00\n17|1.00|1.00",
    ],
)
def test_moodle_with_columns_removed(text):
    assert found(text) == [("17", "Quiz / Q. 1", "", 0.5)]


def test_a_canvas_question_that_lost_its_maximum_is_asked_about():
    header, *rows = SAMPLES["canvas-quiz"]
    with pytest.raises(Ambiguity, match="51: Add"):
        read([["" if cell == "2" else cell for cell in header], *rows])


def test_an_old_gradescope_export_needs_its_maxima():
    text = "Name|SID|Email|Total Score|Status|1|2\nAna|1|a@example.com|5|Graded|1|4"
    with pytest.raises(Ambiguity, match="maximum"):
        read(text)
    assert found(text, "score", maxima={"1": 2, "2": 4}) == [(0.5,), (1,)]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Name|Completed|Grade/2.00|Response 1|Response 2\nAna|1 March 2026|2|True|False", "Grades report"),
        (
            "Timestamp|Email Address|Score|1 > 2?|2 > 1?\n2026-03-01|a@example.com|2 / 2|False|True",
            "Download responses",
        ),
    ],
)
def test_replies_are_not_taken_for_scores(text, advice):
    with pytest.raises(InputError, match=advice):
        read(text)


def statement(number, verb="answered", about=None, parent=None, **result):
    return {
        "id": f"id-{number}",
        "actor": {"mbox": f"mailto:{A}"},
        "verb": {"id": f"https://example.com/verbs/{verb}"},
        "object": {"id": about or f"q{number}"},
        "context": {"contextActivities": {"parent": [{"id": parent}] if parent else []}},
        "result": result,
    }


STATEMENTS = [
    statement(1, score={"scaled": 0.25, "raw": 9, "max": 9}, success=True),
    statement(2, "evaluated", score={"raw": 3, "min": 2, "max": 4}),
    statement(3, parent="q4", success=False),
    statement(4, success=True),
    statement(5),
    statement(6, "completed", success=True),
    statement(7, success=True),
    statement(8, "voided", about="id-7"),
    statement(3, parent="q4", success=False),
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(STATEMENTS),
        json.dumps({"statements": STATEMENTS, "more": ""}, indent=1),
        "\n".join(map(json.dumps, STATEMENTS)),
        json.dumps([{"statement": each} for each in STATEMENTS]),
    ],
    ids=["list", "page", "lines", "wrapped"],
)
def test_xapi(text):
    assert found(text.encode()) == [(A, "q1", "", 0.25), (A, "q2", "", 0.5), (A, "q3", "", 0)]
    assert read(text.encode()).skipped.line.tolist() == [4, 5, 6, 7, 8, 9]


def test_parsed_statements_need_hold_no_answer():
    reading = read_statements([statement(8, "voided", about="id-7"), None, {"actor": 3}])
    assert (len(reading.answers), reading.voided, len(reading.skipped)) == (0, ["id-7"], 3)


def test_an_anonymous_form_has_a_student_for_each_row():
    text = "Timestamp|2+2|2+2 [Score]\n2026/09/14 9:00|4|1.00 / 1\n2026/09/14 9:00|5|0.00 / 1"
    assert found(text, "student", "score") == [("Quiz line 2", 1), ("Quiz line 3", 0)]
