"""The pages of one student, one skill and one estimate."""

import re

import pytest
from django.urls import reverse

from analytics.methods.estimators import METHODS
from tests.support.courses import download, fill, run_jobs, small_class
from tests.support.pages import text_of
from tutoring.changes import data_changed
from tutoring.models import Course


def all_cells(client, course):
    return download(client, reverse("map", args=[course.pk]), "estimates")


def change(course, **settings):
    Course.objects.filter(pk=course.pk).update(**settings)
    data_changed(course)
    run_jobs("estimates")


def test_a_students_page_ranks_their_skills_beside_the_class(instructor, estimated):
    student, cells = estimated.students.first(), all_cells(instructor, estimated)
    rows = download(instructor, reverse("student", args=[estimated.pk, student.pk]), "skills").set_index("skill")
    own = cells[cells.student == student.name].set_index("skill")
    assert rows["rank"].tolist() == list(range(1, 9))
    assert rows.estimate.is_monotonic_decreasing
    for column in ("estimate", "low", "high", "answers", "band"):
        assert rows[column].to_dict() == own[column].to_dict()
    assert rows.average.to_dict() == pytest.approx(cells.groupby("skill").estimate.mean().to_dict())


def test_a_students_headline_says_how_much_of_it_is_predicted(instructor, estimated):
    cells = all_cells(instructor, estimated)
    for code, own in cells.groupby("id"):
        text = text_of(instructor.get(reverse("student", args=[estimated.pk, estimated.students.get(code=code).pk])))
        for band, answers in own.groupby("band").answers:
            shown = re.search(rf"{band} (\d+) skills? (?:\((\d+) predicted\))?", text).groups("0")
            assert tuple(map(int, shown)) == (len(answers), (answers == 0).sum())
    assert (cells.answers == 0).any()


@pytest.mark.parametrize("who", ["instructor", "researcher"])
def test_an_estimate_lists_the_answers_behind_it(request, estimated, who):
    client, student = request.getfixturevalue(who), estimated.students.first()
    estimated.questions.filter(pk=student.answers.earliest("position").question_id).update(excluded=True)
    change(estimated)
    handle = student.pk if who == "instructor" else student.pseudonym
    cells = download(client, reverse("student", args=[estimated.pk, handle]), "skills")
    for cell in cells[cells.answers > 0].itertuples():
        skill = estimated.skills.get(name=cell.skill)
        rows = download(client, reverse("why", args=[estimated.pk, handle, skill.pk]), "answers")
        stored = student.answers.filter(question__skills=skill, question__excluded=False)
        assert sorted(zip(rows.question, rows.score, strict=True)) == sorted(
            stored.values_list("question__name", "score")
        )
        assert len(rows) == cell.answers
        assert rows.time.is_monotonic_decreasing


def test_a_skills_page_ranks_the_class_without_its_withdrawn_students(instructor, estimated):
    gone, skill = estimated.students.first(), estimated.skills.first()
    estimated.students.filter(pk=gone.pk).update(withdrawn=True)
    change(estimated)
    url = reverse("skill", args=[estimated.pk, skill.pk])
    rows = download(instructor, url, "students")
    assert rows.estimate.is_monotonic_increasing
    assert gone.name not in set(rows.student)
    assert download(instructor, url, "spread").drop(columns="estimate").to_numpy().sum() == len(rows) == 24
    listed = download(instructor, reverse("skills", args=[estimated.pk]), "skills").set_index("skill")
    assert listed.average[skill.name] == pytest.approx(rows.estimate.mean())


@pytest.mark.parametrize("method", METHODS)
def test_the_reasons_add_up_to_the_number_shown(instructor, course, method):
    fill(course, small_class())
    change(course, method=method)
    assert course.runs.get(kind="estimates").settings["method"] == method
    for cell in all_cells(instructor, course).sample(8, random_state=0).itertuples():
        student, skill = course.students.get(code=cell.id), course.skills.get(name=cell.skill)
        url = reverse("why", args=[course.pk, student.pk, skill.pk])
        points = download(instructor, url, "parts").points
        assert points.iloc[:-1].sum() == points.iloc[-1] == round(100 * cell.estimate)
        text = text_of(instructor.get(url))
        assert f"between {cell.low:.0%} and {cell.high:.0%}" in text
        assert ("This is a prediction" in text) == (cell.answers == 0)


@pytest.mark.parametrize(("lower", "upper"), [(50, 80), (30, 90), (55, 58)])
def test_bands_follow_the_courses_cut_offs_and_admit_doubt(instructor, estimated, lower, upper):
    change(estimated, developing_from=lower / 100, mastered_from=upper / 100)
    cells = all_cells(instructor, estimated)
    for cell in cells.itertuples():
        low, value, high = (round(100 * share) for share in (cell.low, cell.estimate, cell.high))
        band = "Needs help" if value < lower else "Developing" if value < upper else "Mastered"
        assert cell.band == band or (cell.band == "Too early to say" and low < lower and high >= upper)
    listed = download(instructor, reverse("students", args=[estimated.pk]), "students")
    assert listed.mastered.sum() == (cells.band == "Mastered").sum() > 0


def test_a_timeline_ends_at_todays_estimate(instructor, estimated):
    run_jobs("history")
    cell = all_cells(instructor, estimated).iloc[0]
    arguments = [estimated.pk, estimated.students.get(code=cell["id"]).pk, estimated.skills.get(name=cell.skill).pk]
    rows = download(instructor, reverse("why", args=arguments), "timeline")
    assert len(rows) > 3
    assert (rows.as_of.iloc[-1], rows.estimate.iloc[-1]) == ("Now", pytest.approx(cell.estimate))


def test_a_student_added_since_the_last_run_has_a_page(instructor, estimated):
    student = estimated.students.create(code="new")
    assert "No estimates yet" in text_of(instructor.get(reverse("student", args=[estimated.pk, student.pk])))


def test_a_researcher_cannot_reach_a_student_by_key(researcher, estimated):
    student = estimated.students.first()
    for handle, status in ((student.pk, 404), (student.code, 404), (student.pseudonym, 200)):
        assert researcher.get(reverse("student", args=[estimated.pk, handle])).status_code == status
