"""Overlapping files, regrades and undoing."""

import random

import pytest

from tests.formats.samples import SAMPLES, as_text
from tests.support.courses import fill, new_course, small_class
from tests.uploads.support import PLAIN, TIMED, held, put, tags, undo
from tutoring.answers.load import answers_frame, counted, student_answers
from tutoring.answers.single import add_answer, delete_answer, edit_answer
from tutoring.formats.errors import Ambiguity
from tutoring.models import Answer
from tutoring.uploads.importing import import_file

MONDAY, FRIDAY = "2026-09-14 09:01", "2026-09-18 09:01"


def test_the_frame_is_what_was_imported(course):
    fill(course, small_class())
    frame, truth = answers_frame(course), small_class().answers
    codes = {str(pk): code for pk, code in course.students.values_list("pk", "code")}
    assert [codes[pk] for pk in frame.student] == truth.student.tolist()
    for name in ("question", "score", "time", "sitting"):
        assert frame[name].tolist() == truth[name].tolist()
    assert [set(cell.split("~~")) for cell in frame.skill] == [set(cell.split("~~")) for cell in truth.skill]


def test_the_frame_leaves_out_excluded_questions_and_withheld_students(course):
    assert answers_frame(course).empty
    put(course, PLAIN, "a,q1,add,1", "a,q2,,0", "b,q1,add,0", "a,q3,add,1")
    course.questions.filter(name="q3").update(excluded=True)
    frame = answers_frame(course, {course.students.get(code="b").pk})
    assert frame[["question", "skill"]].values.tolist() == [["q1", "add"], ["q2", ""]]
    assert frame.time.isna().all()
    assert student_answers(course.students.get(code="a")).excluded.tolist() == [False, False, True]


@pytest.mark.parametrize("undone", [0, 1])
def test_a_file_sent_twice_counts_once_and_survives_undoing_either(course, undone):
    uploads = [put(course, PLAIN, "a,q1,add,0", "a,q1,add,1") for _ in range(2)]
    assert Answer.objects.count() == 2
    undo(uploads[undone])
    assert held(course) == [("a", "q1", 0), ("a", "q1", 1)]
    assert tags(course) == {"q1": ["add"]}
    undo(uploads[1 - undone])
    assert not Answer.objects.exists()
    assert (course.students.count(), course.questions.count(), course.skills.count()) == (0, 0, 0)


@pytest.mark.parametrize("seed", range(6))
def test_any_imports_and_undoings_leave_what_the_remaining_files_say(course, seed):
    rng, live = random.Random(seed), {}
    for _ in range(14):
        if live and rng.random() < 0.4:
            upload = rng.choice(list(live))
            undo(upload)
            del live[upload]
        else:
            rows = [
                (rng.choice("ab"), rng.choice("xy"), rng.choice([MONDAY, FRIDAY, ""]), rng.choice([0, 0.5, 1]))
                for _ in range(rng.randint(1, 8))
            ]
            # Untimed answers get questions of their own, and one attempt each.
            rows = list({(row[:3] if not row[2] else n): row for n, row in enumerate(rows)}.values())
            rows = [(who, what + ("" if when else "-untimed"), when, score) for who, what, when, score in rows]
            rows = list({row[:3]: row for row in rows}.values()) if seed % 2 else rows
            lines = [f"{who},{what},s,{score},{when}" for who, what, when, score in rows]
            live[put(course, TIMED, *lines, overlap="same")] = rows
        expected = {}
        for rows in live.values():
            for number, row in enumerate(rows):
                expected[*row[:3], [other[:3] for other in rows[:number]].count(row[:3])] = row[3]
        assert sorted(held(course)) == sorted((who, what, score) for (who, what, *_), score in expected.items())
        assert set(course.students.values_list("code", flat=True)) == {key[0] for key in expected}


def test_a_fuller_export_without_times_needs_no_question(course):
    put(course, PLAIN, "a,q1,add,0", "b,q1,add,1")
    upload = put(course, PLAIN, "a,q1,add,0", "b,q1,add,1", "a,q1,add,1")
    assert upload.preview["counts"][0] == {"title": "Answers", "total": 3, "new": 1}
    assert len(held(course)) == 3


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"overlap": "same"}, [("a", "q1", 1)]),
        ({"overlap": "attempts"}, [("a", "q1", 0), ("a", "q1", 1)]),
        ({"assessment": "Quiz 2"}, [("a", "q1", 0), ("a", "Quiz 2 / q1", 1)]),
    ],
)
def test_an_untimed_file_that_differs_is_asked_about_once(course, choices, expected):
    put(course, PLAIN, "a,q1,add,0")
    with pytest.raises(Ambiguity, match="new attempts"):
        put(course, PLAIN, "a,q1,add,1")
    assert course.uploads.count() == 1
    first = put(course, PLAIN, "a,q1,add,1", **choices)
    put(course, PLAIN, "a,q1,add,1")
    assert held(course) == expected
    undo(first)
    assert held(course) == expected


def test_a_chance_agreement_is_not_taken_for_the_same_work(course):
    put(course, PLAIN, "a,q1,add,1", "b,q1,add,0")
    with pytest.raises(Ambiguity):
        put(course, PLAIN, "a,q1,add,1", "b,q2,add,1")


def test_a_regrade_without_times_keeps_the_time(course):
    put(course, TIMED, f"a,q1,add,0,{MONDAY}")
    time = counted(course).get().time
    put(course, PLAIN, "a,q1,add,1", overlap="same")
    assert counted(course).values_list("score", "time").get() == (1, time)


def test_changes_by_hand_outlast_the_next_export(course):
    lines = [TIMED, f"a,q1,add,0,{MONDAY}", f"a,q2,add,0,{MONDAY}"]
    put(course, *lines)
    first, second = counted(course).order_by("position")
    edit_answer(first, first.student, first.question, 0.5, student_answers(first.student).time[0].to_pydatetime())
    delete_answer(second)
    add_answer(first.student, second.question, 1)
    first.question.skills.set([course.skills.create(name="mine")])
    put(course, *lines, f"a,q1,add,1,{FRIDAY}")
    assert held(course) == [("a", "q1", 0.5), ("a", "q2", 1), ("a", "q1", 1)]
    assert tags(course)["q1"] == ["mine"]


def test_undoing_keeps_what_people_typed(course):
    upload = put(course, PLAIN, "a,q1,,0", "b,q2,,1")
    course.students.filter(code="a").update(consent=False)
    course.questions.get(name="q1").skills.add(course.skills.create(name="mine"))
    undo(upload)
    assert list(course.students.values_list("code", "consent")) == [("a", False)]
    assert tags(course) == {"q1": ["mine"]}


def test_courses_do_not_share_answers(course):
    other = new_course("Other")
    put(other, PLAIN, "a,q1,add,0")
    undo(put(course, PLAIN, "a,q1,add,1"))
    assert (held(course), held(other)) == ([], [("a", "q1", 0)])


@pytest.mark.parametrize("name", SAMPLES)
def test_no_format_keeps_its_file_name_where_researchers_look(course, name):
    import_file(course, "Ana Secret retake.csv", as_text(SAMPLES[name]))
    stored = [*course.questions.values_list("name", "assessment"), *course.skills.values_list("name")]
    assert stored
    assert "secret" not in str(stored).lower()


def test_a_file_name_stands_for_its_quiz_from_week_to_week(course):
    def export(name, day, **choices):
        import_file(course, name, as_text(SAMPLES["moodle"]).replace(b"March", day), **choices)
        return sorted(set(course.questions.values_list("assessment", flat=True)))

    assert export("fractions.csv", b"March") == ["Quiz 1"]
    assert export("angles.csv", b"April", assessment="Angles") == ["Angles", "Quiz 1"]
    assert export("angles (2).csv", b"May", overlap="attempts") == ["Angles", "Quiz 1"]
    assert export("area.csv", b"June") == ["Angles", "Quiz 1", "Quiz 2"]
