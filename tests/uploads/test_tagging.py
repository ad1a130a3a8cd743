"""Skills for files that have none, and merging."""

import pytest
from django.urls import reverse

from tests.formats.samples import SAMPLES, as_text
from tests.support.courses import body, new_course, run_jobs
from tests.support.pages import text_of
from tests.uploads.support import PLAIN, TIMED, drop, held, put, send, tags, undo
from tutoring.uploads.importing import import_file

UNTAGGED = ("student,question,score", "a,q1,1", "a,q2,0", "b,q3,1")


def tag(client, course, action, *questions, query="", **fields):
    pks = course.questions.filter(name__in=questions).values_list("pk", flat=True)
    url = reverse("tagging", args=[course.pk]) + query
    return client.post(url, {"action": action, "question": list(pks), **fields}, follow=True)


def merge(client, kind, source, target):
    client.post(reverse(f"{kind}-merge", args=[source.course_id]), {"source": source.pk, "target": target.pk})
    run_jobs("merge")


def test_the_course_says_what_is_missing_until_all_is_tagged(course, instructor):
    def map_page():
        run_jobs("estimates")
        return instructor.get(reverse("map", args=[course.pk]))

    put(course, *UNTAGGED)
    assert "none of their questions is tagged with a skill. Tag questions" in text_of(map_page())
    tag(instructor, course, "add", "q1", skill="Adding")
    assert "2 questions have no skill yet" in text_of(map_page())
    tag(instructor, course, "add", skill="adding", every="on")
    assert "no skill yet" not in text_of(map_page())
    assert tags(course) == {name: ["Adding"] for name in ("q1", "q2", "q3")}


def test_adding_replacing_and_removing(course, instructor):
    put(course, PLAIN, "a,q1,add,1", "a,q2,add,1", "a,q3,add,1", "a,other,add,1")
    tag(instructor, course, "add", "q1", skill="carry")
    tag(instructor, course, "replace", "q2", skill="carry")
    tag(instructor, course, "clear", query="?show=all&search=q3", every="on")
    assert "name their skill" in text_of(tag(instructor, course, "replace", "other", skill=" "))
    assert tags(course) == {"q1": ["add", "carry"], "q2": ["carry"], "q3": [], "other": ["add"]}


def test_another_course_is_out_of_reach(course, instructor):
    other = new_course("Other")
    put(other, *UNTAGGED)
    fields = {"action": "add", "skill": "x", "question": [other.questions.first().pk]}
    instructor.post(reverse("tagging", args=[course.pk]), fields)
    assert not any(tags(other).values())


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "xapi"])
def test_one_click_gives_every_export_a_skill_map(course, instructor, name):
    import_file(course, "Week 1.csv", as_text(SAMPLES[name]))
    tag(instructor, course, "quizzes")
    run_jobs("estimates")
    assert "estimates" in course.runs.filter(kind="estimates").latest("pk").tables


def test_the_list_of_questions_comes_back_as_a_skill_map(course, instructor):
    put(course, *UNTAGGED, "b,=q4,1")
    lines = body(instructor.get(reverse("tagging-template", args=[course.pk]))).replace(b"q1,,", b"q1,Adding,Sums")
    send(instructor, drop(instructor, course, lines.replace(b"q4,,", b"q4,Adding,")))
    assert tags(course) == {"q1": ["Adding"], "q2": [], "q3": [], "=q4": ["Adding"]}


def test_merged_skills_stay_merged_in_later_files(course, instructor):
    put(course, PLAIN, "a,q1,add,1", "a,q2,adding,1", "a,q3,add~~adding,1")
    remap = put(course, "question,skill", "q2,carry")
    merge(instructor, "skill", course.skills.get(name="adding"), course.skills.get(name="add"))
    undo(remap)
    put(course, PLAIN, "a,q4,adding,1")
    assert tags(course) == {name: ["add"] for name in ("q1", "q2", "q3", "q4")}
    assert course.skills.count() == 1


def test_one_student_under_two_ids(course, instructor):
    put(course, TIMED, "a,q1,add,1,2026-01-20 09:01")
    lines = (TIMED, "a@school,q1,add,1,2026-01-20 09:01", "a@school,q2,add,0,2026-01-20 09:02")
    put(course, *lines)
    put(course, "student,name,consent", "a@school,Ana,no", "a,,yes")
    merge(instructor, "student", course.students.get(code="a@school"), course.students.get(code="a"))
    put(course, *lines, "a@school,q3,add,1,2026-01-20 09:03")
    assert held(course) == [("a", "q1", 1), ("a", "q2", 0), ("a", "q3", 1)]
    assert list(course.students.values_list("name", "consent")) == [("Ana", False)]


def test_nothing_is_merged_into_itself(course, instructor):
    put(course, PLAIN, "a,q1,add,1")
    merge(instructor, "student", course.students.get(), course.students.get())
    assert len(held(course)) == 1


def test_a_long_list_of_students_keeps_its_choice_and_its_text(estimated, instructor):
    last = estimated.students.last()
    estimated.students.filter(pk=last.pk).update(name='"><b>')
    page = instructor.get(reverse("student-merge", args=[estimated.pk]), {"source": last.pk}).text
    assert page.count(f'<option value="{last.pk}" selected>&quot;&gt;&lt;b&gt;') == 1
    assert page.count("<option") == 2 * 26
