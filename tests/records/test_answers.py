from datetime import UTC, datetime

import pytest
from django.urls import reverse

from tests.support.courses import download, new_course
from tutoring.answers import store
from tutoring.answers.load import answers_frame, counted
from tutoring.uploads.importing import import_file

FILE = b"""student,question,skill,score,time
007,Q1,Ratios,1,2026-10-25T01:30:00.250Z
007,Q2,Angles,0.5,2026-10-26T09:00:00Z
ben,Q1,Ratios,0,2026-10-27T09:00:00Z
"""


@pytest.fixture
def course(db):
    course = new_course(time_zone="Europe/Paris")
    import_file(course, "quiz.csv", FILE)
    course.jobs.all().delete()
    course.students.filter(code="ben").update(name="Ben Okafor")
    return course


def url(name, course, *more):
    return reverse(f"answer-{name}", args=[course.pk, *more])


def listed(client, course, **query):
    rows = download(client, url("list", course), "answers", **query)
    return list(rows[["student", "question", "score"]].itertuples(index=False, name=None))


def test_the_list_shows_the_newest_or_all_of_a_student_or_question(course, instructor, monkeypatch):
    import_file(new_course("Other"), "other.csv", FILE)
    monkeypatch.setattr(store, "NEWEST", 2)
    assert listed(instructor, course) == [("ben", "Q1", 0), ("007", "Q2", 0.5)]
    assert listed(instructor, course, student="007") == [("007", "Q2", 0.5), ("007", "Q1", 1)]
    assert listed(instructor, course, question="q1") == [("ben", "Q1", 0), ("007", "Q1", 1)]
    assert listed(instructor, course, student="ben  okafor", question="Q1") == [("ben", "Q1", 0)]
    assert "no such student" in instructor.get(url("list", course), {"student": "7"}).text


def test_the_newest_are_the_last_to_arrive_from_any_source(course, instructor, monkeypatch):
    monkeypatch.setattr(store, "NEWEST", 4)
    instructor.post(url("add", course), {"student": "ben", "question": "Q2", "score": "10"})
    rows = [(f"s{number * 7 % 10}", f"Q{number % 3 + 3}", 1) for number in range(30)]
    import_file(
        course, "long.csv", "\n".join(["student,question,score", *("{},{},{}".format(*row) for row in rows)]).encode()
    )
    assert listed(instructor, course) == rows[:-5:-1]
    instructor.post(url("add", course), {"student": "ben", "question": "Q2", "score": "20"})
    assert listed(instructor, course) == [("ben", "Q2", 0.2), *rows[:-4:-1]]


def test_a_typed_answer_takes_partial_credit_and_local_time(course, instructor):
    for time in ("2026-12-01T10:00", ""):
        instructor.post(url("add", course), {"student": "ben", "question": "Q2", "score": "62.5", "time": time})
    frame = answers_frame(course).tail(2)
    assert frame.score.tolist() == [0.625, 0.625]
    assert frame.time.dropna().tolist() == [datetime(2026, 12, 1, 9, tzinfo=UTC)]
    assert course.jobs.get().kind == "estimates"


@pytest.mark.parametrize(
    "bad",
    [
        {"student": "nobody"},
        {"question": ""},
        {"score": "101"},
        {"score": "nan"},
        {"time": "0001-01-01T00:00"},
        {"time": "x"},
    ],
)
def test_a_bad_answer_is_refused(course, instructor, bad):
    response = instructor.post(url("add", course), {"student": "ben", "question": "Q2", "score": "50"} | bad)
    assert list(response.context["form"].errors) == list(bad)
    assert counted(course).count() == 3


def test_a_shared_name_is_not_guessed_at(course, instructor):
    course.students.update(name="Ben Okafor")
    assert "More than one" in instructor.get(url("list", course), {"student": "Ben Okafor"}).text


def test_a_new_score_leaves_the_time_alone_even_when_the_clocks_change(course, instructor):
    before, answer = answers_frame(course), counted(course).earliest("position")
    assert 'value="2026-10-25T02:30:00"' in instructor.get(url("edit", course, answer.pk)).text
    data = {"student": "007", "question": "Q1", "score": "25", "time": "2026-10-25T02:30"}
    instructor.post(url("edit", course, answer.pk), data)
    after = answers_frame(course)
    assert (after.score.tolist(), after.time.tolist()) == ([0.25, 0.5, 0], before.time.tolist())
    assert course.jobs.get().kind == "estimates"


def test_a_deleted_answer_is_gone_and_another_courses_is_out_of_reach(course, instructor):
    answer = counted(course).earliest("position")
    assert instructor.post(url("delete", new_course("Other"), answer.pk)).status_code == 404
    instructor.post(url("delete", course, answer.pk))
    assert listed(instructor, course, student="007") == [("007", "Q2", 0.5)]
    assert instructor.get(url("edit", course, answer.pk)).status_code == 404
    assert course.jobs.get().kind == "estimates"


def test_files_still_match_what_was_renamed(course, instructor):
    for kind, field in (("student", "code"), ("question", "name"), ("skill", "name")):
        record = getattr(course, f"{kind}s").earliest("pk")
        instructor.post(reverse(f"{kind}-edit", args=[course.pk, record.pk]), {field: "Renamed"})
    import_file(course, "again.csv", FILE + b"ben,Q2,Angles,1,2026-10-28T09:00:00Z\n")
    assert [rows.count() for rows in (course.students, course.questions, course.skills, counted(course))] == [
        2,
        2,
        2,
        4,
    ]
