import re
from dataclasses import replace

import pandas as pd
import pytest
from django.utils.html import escape

from analytics.simulation.classroom import simulate
from tests.advice.courses import KINDS, advised, url
from tests.support.courses import download, fill, run_jobs, small_class
from tests.support.with_advice import add
from tutoring.changes import data_changed
from tutoring.models import Answer

PAGES = (
    "overview",
    "plan",
    "changes",
    "groups",
    "candidates",
    "quiz",
    "question-statistics",
    "question-review",
    "materials",
)


def changed(classroom, **columns):
    return replace(classroom, answers=classroom.answers.assign(**columns))


def test_the_plan_is_there_with_the_estimates_and_says_when(estimated, instructor):
    text = instructor.get(url("overview", estimated)).text
    assert "Computed " in text
    assert "still being worked out" in text
    assert "Weakest skills" in text


def test_a_failed_skill_and_a_failing_student_come_first(course, instructor):
    classroom = small_class()
    answers, student = classroom.answers, classroom.roster.iloc[7]
    skill = answers.skill.value_counts().index[0]
    advised(course, changed(classroom, score=((answers.skill != skill) & (answers.student != student.student)) * 1.0))
    context = instructor.get(url("overview", course)).context
    assert [line["skill"] for line in context["reteach"]["lines"]] == [skill]
    assert context["check"]["lines"][0]["student"] == student["name"]
    assert download(instructor, url("plan", course), "check-on").student[0] == student["name"]

    course.students.filter(code=student.student).update(withdrawn=True)
    assert student["name"] not in set(download(instructor, url("plan", course), "check-on").student)


def test_every_line_links_to_a_page(course, instructor, researcher):
    advised(course, small_class())
    for client in (instructor, researcher):
        main = client.get(url("overview", course)).text.split("<main")[1]
        links = set(re.findall(r'href="(/[^"#]*)', main.replace("&amp;", "&")))
        assert len(links) > 8
        assert {link: code for link in links if (code := client.get(link).status_code) != 200} == {}


def test_a_student_who_stopped_working_is_listed(course, instructor):
    classroom = small_class()
    answers, student = classroom.answers, classroom.roster.iloc[3]
    gone = (answers.student == student.student) & (answers.time > answers.time.max() - pd.Timedelta(days=10))
    advised(course, replace(classroom, answers=answers[~gone]))
    assert download(instructor, url("plan", course), "check-on").set_index("student").quiet[student["name"]]
    week = download(instructor, url("changes", course), "skills")
    assert week.change.tolist() == pytest.approx((week.now - week.before).tolist())


def test_a_skill_without_answers_is_one_to_test(estimated, instructor):
    estimated.skills.create(name="<b>Vectors</b>")
    assert "<b>Vectors</b>" in set(download(instructor, url("plan", estimated), "to-test").skill)
    assert escape("<b>Vectors</b>") in instructor.get(url("plan", estimated)).text


ODD_COURSES = {
    "no times": lambda course: Answer.objects.update(time=None),
    "no students": lambda course: course.students.all().delete(),
    "no skills": lambda course: course.skills.all().delete(),
    "one skill": lambda course: course.skills.exclude(pk=course.skills.first().pk).delete(),
    "all withdrawn": lambda course: course.students.update(withdrawn=True),
    "all left out": lambda course: course.questions.update(excluded=True),
    "one student": lambda course: course.students.exclude(pk=course.students.first().pk).delete(),
    "nobody consents": lambda course: course.students.update(consent=False),
}


@pytest.mark.parametrize("change", ODD_COURSES.values(), ids=ODD_COURSES)
def test_every_page_opens_on_an_odd_course_before_and_after_retraining(course, instructor, researcher, change):
    def visit():
        pages = [url(name, course) for name in PAGES] + [url("material", course, course.materials.first().pk)]
        pages += [url("skill", course, skill.pk) for skill in course.skills.all()[:1]]
        pages += [f"{url('quiz', course)}?skills={skill.pk}" for skill in course.skills.all()[:1]]
        assert {client.get(page).status_code for page in pages for client in (instructor, researcher)} == {200}
        for student in course.students.all()[:1]:
            assert instructor.get(url("student", course, student.pk)).status_code == 200

    classroom = simulate(students=12, skills=4, answers_per_student=20)
    fill(course, classroom)
    add(course, classroom)
    run_jobs(*KINDS)
    change(course)
    visit()
    data_changed(course)
    run_jobs(*KINDS)
    visit()


def test_an_empty_course_says_what_to_do(course, instructor):
    for name in PAGES:
        assert "Upload" in instructor.get(url(name, course)).text.split("<main")[1], name
