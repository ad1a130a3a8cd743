"""From a dropped file to its answers, through the pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.formats.samples import SAMPLES, as_text, as_xlsx, read
from tests.support.courses import run_jobs
from tests.support.pages import text_of
from tests.uploads.support import PLAIN, csv, drop, held, put, send
from tutoring.formats import limits
from tutoring.uploads import previews
from tutoring.uploads.kinds import KINDS

WIDE = ("student,Q1,Q2", "s1,1,0", "s2,0,0")


def shown(client, upload):
    return text_of(client.get(upload.get_absolute_url()))


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_answers_that_the_reader_finds(course, instructor, name):
    upload = drop(instructor, course, as_text(SAMPLES[name]))
    expected = read(SAMPLES[name]).answers
    assert f"Answers {len(expected)} all new" in shown(instructor, upload)
    assert not course.students.exists()
    send(instructor, upload)
    assert [(who, score) for who, _, score in held(course)] == list(zip(expected.student, expected.score, strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_each_template_is_recognised_and_imports(course, instructor, kind):
    upload = drop(instructor, course, instructor.get(reverse("upload-template", args=[course.pk, kind])).content)
    send(instructor, upload)
    assert (upload.kind, upload.state) == (kind, "done")


def test_bad_cells_are_named_and_nothing_is_imported(course, instructor):
    upload = drop(instructor, course, csv(PLAIN, "a,q1,add,1", "a,q2,add,lots"))
    assert 'Line 3, column "score": "lots" is not a score' in text_of(send(instructor, upload))
    assert (upload.state, held(course)) == ("waiting", [])


def test_skipped_rows_are_listed(course, instructor):
    upload = drop(instructor, course, csv(PLAIN, "a,q1,add,1", "a,q2,add,"))
    assert [row["line"] for row in instructor.get(upload.get_absolute_url()).context["skipped"].page({})[1]] == [3]


def test_questions_are_asked_one_by_one_and_the_course_remembers_the_answers(course, instructor):
    header = "who,what,got,when"
    upload = drop(instructor, course, csv(header, "a,q1,3,03/04/2026", "a,q2,1,03/04/2026", "a,q1,4,05/04/2026"))
    assert "One question first" in shown(instructor, upload)
    columns = {"column-student": "who", "column-question": "what", "column-score": "got", "column-time": "when"}
    send(instructor, upload, "read", **columns)
    while option := upload.preview.get("option"):
        send(instructor, upload, "read", **{option: {"maximum": 4, "date_order": "day-first"}[option]})
    assert "3 Apr 2026" in shown(instructor, upload)
    send(instructor, upload)

    later = drop(instructor, course, csv(header, "b,q1,2,06/04/2026", "b,q2,2,06/04/2026"), "later.csv")
    assert "06 Apr 2026" in shown(instructor, later)
    send(instructor, later)
    assert [score for _, _, score in held(course)] == [0.75, 0.25, 1, 0.5, 0.5]


def test_a_wrongly_guessed_column_can_be_corrected_after_an_error(course, instructor):
    upload = drop(instructor, course, csv("student,question,score,result", "a,q1,high,1"))
    send(instructor, upload, "read", **{"column-score": "result"})
    send(instructor, upload)
    assert held(course) == [("a", "q1", 1)]


def test_a_change_is_previewed_before_it_is_imported(course, instructor):
    upload = drop(instructor, course, csv("student,Q1 (2 pts),Q2 (2 pts)", "s1,1,2"))
    assert "25%" in text_of(send(instructor, upload, **{"max-0": 4, "max-1": 0}))
    assert held(course) == []
    send(instructor, upload)
    assert held(course) == [("s1", "Q1", 0.25)]


def test_one_of_several_sheets_is_chosen(course, instructor):
    sheets = {name: [["student", "question", "score"], [name, "q", "1"]] for name in ("Autumn", "Spring")}
    upload = drop(instructor, course, as_xlsx(**sheets), "book.xlsx")
    send(instructor, upload, "read", sheet="Spring")
    send(instructor, upload)
    assert held(course) == [("Spring", "q", 1)]


@pytest.mark.parametrize(
    ("choice", "answers", "questions"),
    [({"overlap": "same"}, 4, 2), ({"overlap": "attempts"}, 8, 2), ({"overlap": "quiz", "assessment": "B"}, 8, 4)],
)
def test_an_overlap_without_times_is_asked_about(course, instructor, choice, answers, questions):
    put(course, *WIDE)
    upload = drop(instructor, course, csv("student,Q1,Q2", "s1,1,1", "s2,0,0"))
    assert "The score differs in 1 of them" in text_of(send(instructor, upload))
    send(instructor, upload, "read", **choice)
    send(instructor, upload)
    assert (len(held(course)), course.questions.count()) == (answers, questions)


def test_another_quiz_needs_a_name(course, instructor):
    put(course, *WIDE)
    upload = drop(instructor, course, csv("student,Q1,Q2", "s1,1,1"))
    assert "Give this quiz a name" in text_of(send(instructor, upload, "read", overlap="quiz"))


def test_the_same_file_again_adds_nothing(course, instructor):
    for _ in range(2):
        send(instructor, upload := drop(instructor, course, csv(*WIDE)))
    assert "Answers 4 none new" in shown(instructor, upload)
    assert len(held(course)) == 4


@pytest.mark.parametrize(("lines", "then"), [((PLAIN, "a,q1,add,1"), "map"), (WIDE, "tagging")])
def test_progress_leads_to_the_next_step(course, instructor, monkeypatch, lines, then):
    monkeypatch.setattr(previews, "SMALL", 0)
    upload = drop(instructor, course, csv(*lines))
    assert (
        'role="progressbar"'
        in instructor.post(upload.get_absolute_url(), {"action": "import", "kind": "answers"}, follow=True).text
    )
    run_jobs("import")
    response = instructor.get(reverse("upload-progress", args=[course.pk, upload.pk]) + "?go-on")
    assert response["HX-Redirect"] == reverse(then, args=[course.pk])


def test_undoing_and_discarding(course, instructor):
    upload = put(course, *WIDE)
    instructor.post(upload.get_absolute_url(), {"action": "discard"})
    assert len(held(course)) == 4, "only an upload with no rows in the course can be discarded"
    instructor.post(reverse("upload-undo", args=[course.pk, upload.pk]))
    run_jobs("undo")
    assert (held(course), course.students.count()) == ([], 0)
    instructor.post(upload.get_absolute_url(), {"action": "discard"})
    assert not course.uploads.exists()


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02" * 50, b"PK\x03\x04broken", b"\x1f\x8bbroken", b"[[[", b"one"])
def test_a_file_that_is_no_table_gets_a_message(course, instructor, content):
    upload = drop(instructor, course, content)
    assert upload.preview["error"].split("\n")[0] in text_of(send(instructor, upload))


def test_a_file_past_the_limit_is_refused_and_the_others_arrive(course, instructor, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    sent = [SimpleUploadedFile("large.csv", b"x" * 101), SimpleUploadedFile("small.csv", csv(*WIDE))]
    response = instructor.post(reverse("uploads", args=[course.pk]), {"file": sent}, follow=True)
    assert "larger than the limit" in text_of(response)
    assert [upload.name for upload in course.uploads.all()] == ["small.csv"]
