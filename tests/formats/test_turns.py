import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutoring.formats.errors import InputError
from tutoring.formats.export import csv_bytes, xlsx_bytes
from tutoring.formats.pre_post import read_pre_post
from tutoring.formats.turns import read_turns

HEADER = "session,student,skill,speaker,text,expected,match,grade\n"
ROWS = [
    {"session": "1", "student": "007", "skill": "Light", "speaker": "Tutor", "text": "Why?", "expected": "A~~B"},
    {"session": "1", "student": "007", "skill": "Light", "speaker": "student", "text": "NA", "expected": ""},
]


def test_csv_xlsx_and_json_lines_give_the_same_turns():
    lines = "\n".join(json.dumps(row | {"expected": row["expected"].split("~~")}) for row in ROWS).encode()
    plain = read_turns(csv_bytes(pd.DataFrame(ROWS)))
    assert plain[list(ROWS[0])].to_dict("records") == ROWS
    for other in (lines, xlsx_bytes({"Turns": pd.DataFrame(ROWS)})):
        pd.testing.assert_frame_equal(read_turns(other), plain)


def test_a_sessions_student_and_skill_need_stand_only_once():
    turns = read_turns(b"Dialog ID;Student;Skill;Role;Message\n1;;Light;Tutor;Why?\n1;ann;;STUDENT;So\n")
    assert turns[["student", "skill", "speaker"]].to_numpy().tolist() == [
        ["ann", "Light", "Tutor"],
        ["ann", "Light", "student"],
    ]


def test_written_answers_become_dialogs_of_one_question_and_one_reply():
    turns = read_turns(
        b"student,question,answer,reference answer,grade,max\nann,Why?,Heat,It is hot,3,4\nbo,Why?,Cold,,,\nbo,Why?,Hot,,,\n"  # noqa: E501
    )
    assert turns.text.tolist() == ["Why?", "Heat", "Why?", "Cold", "Why?", "Hot"]
    assert turns.expected.tolist() == ["It is hot", ""] * 3
    assert turns.session.tolist()[1::2] == ["Why?", "Why?", "Why? (2)"]
    assert turns.grade.dropna().to_dict() == {1: 0.75}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "1,ann,A,student,x,,7,\n", 'Line 2, column "match"'),
        (HEADER + "1,ann,A,student,x,,,2\n", "above 1"),
        (HEADER + "1,ann,A,tutor,x,,,1\n", "not on a student's turn"),
        (HEADER + ",ann,A,student,x,,,\n", "session is missing"),
        (HEADER + "1,ann,A,student,x,,,\n1,bo,A,student,x,,,\n1,,A,tutor,x,,,\n", "Line 4.*student is missing"),
        (HEADER + "1,ann,A,pupil,x,,,\n", 'speakers are "pupil"'),
        (HEADER + f"1,ann,A,student,{'x' * 20_001},,,\n", "limit of 20,000"),
        ("session,student,speaker,text\n1,ann,student,x\n", 'no column "skill"'),
        (HEADER, "no rows"),
    ],
    ids=lambda value: value[-24:],
)
def test_bad_turns_name_their_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_turns(content.encode())


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text("ab=+-,;\"' \n<é", max_size=20))
def test_a_replys_text_survives(text):
    rows = pd.DataFrame([ROWS[0], ROWS[1] | {"text": f"é{text}."}])
    assert read_turns(csv_bytes(rows, for_excel=True)).text[1] == f"é{text}."


def test_tests_take_points_and_any_spelling_of_pre_and_post():
    tests = read_pre_post(b"student,skill,test,score,max,seconds\nann,A,Pre-test,1,4,9\nann,A,POST,75%,,\n")
    assert tests[["test", "score"]].to_numpy().tolist() == [["pre", 0.25], ["post", 0.75]]
    with pytest.raises(InputError, match=r'Line 2.*neither "pre" nor "post"'):
        read_pre_post(b"student,skill,test,score\nann,A,mid,1\n")


@pytest.mark.parametrize("speaker", ["Student", "STUDENT:", "student.", "ｓｔｕｄｅｎｔ"])
def test_the_student_is_known_however_the_word_is_typed(speaker):
    content = f"session,student,skill,speaker,text\ns,a,Area,student,one\ns,a,Area,{speaker},two\n"
    assert set(read_turns(content.encode()).speaker) == {"student"}
