"""The skill map, and the CSV that goes with it."""

import base64

import numpy as np
import pandas as pd
import pytest
from django.urls import reverse

from analytics.simulation.classroom import simulate
from tests.support.courses import download, fill, run_jobs, small_class
from tests.support.pages import figures_of, text_of
from tutoring.changes import data_changed


@pytest.fixture
def url(estimated):
    return reverse("map", args=[estimated.pk])


def on_screen(response):
    """Each cell's number, and whether it is drawn as a prediction, by student and skill."""
    squares, circles, _ = figures_of(response)[0]["data"]
    cells = {
        (student, skill): (int(number), False)
        for student, numbers in zip(squares["y"], squares["text"], strict=True)
        for skill, number in zip(squares["x"], numbers, strict=True)
        if number
    }
    drawn = zip(circles["y"], circles["x"], circles["text"], strict=True)
    return cells | {(student, skill): (int(number), True) for student, skill, number in drawn}


def in_file(rows):
    return {(row.student, row.skill): (round(100 * row.estimate), row.answers == 0) for row in rows.itertuples()}


@pytest.mark.parametrize("who", ["instructor", "researcher"])
def test_the_download_matches_the_screen_however_it_is_filtered(request, url, who):
    client, sizes = request.getfixturevalue(who), set()
    unit = small_class().skills.unit.iloc[0]
    for query in ({}, {"section": "Section 1"}, {"unit": unit}, {"search": "angles", "students": "weakest"}):
        shown = on_screen(client.get(url, query))
        assert shown == in_file(download(client, url, "estimates", **query))
        sizes.add(len(shown))
    assert max(sizes) == 25 * 8
    assert len(sizes) >= 3


def test_a_cell_is_predicted_exactly_when_the_student_has_no_answers_in_it(instructor, url):
    room = small_class()
    answers = room.answers.astype({"student": str, "skill": str}).merge(room.roster)
    links = answers.assign(skill=answers.skill.str.split("~~")).explode("skill")
    shown = on_screen(instructor.get(url))
    measured = {cell for cell, (_, predicted) in shown.items() if not predicted}
    assert measured == set(zip(links["name"], links.skill, strict=True))
    assert len(measured) < len(shown)


def test_a_researchers_file_has_pseudonyms_and_the_same_numbers(instructor, researcher, estimated, url):
    named, hidden = (download(client, url, "estimates") for client in (instructor, researcher))
    pseudonyms = dict(estimated.students.values_list("code", "pseudonym"))
    assert "id" not in hidden
    assert in_file(hidden) == in_file(named.assign(student=named["id"].map(pseudonyms)))


@pytest.mark.parametrize(("name", "column"), [("students", "student"), ("skills", "skill")])
def test_sorting(instructor, url, name, column):
    for order in ("weakest", "strongest"):
        means = download(instructor, url, "estimates", **{name: order}).groupby(column, sort=False).estimate.mean()
        assert means.is_monotonic_increasing if order == "weakest" else means.is_monotonic_decreasing


def test_a_filter_that_is_not_on_offer_is_ignored_and_a_miss_says_so(instructor, url):
    odd = {"section": "Nowhere", "as_of": "1066", "rows": "-4", "columns": "x", "students": "\0", "group": "?"}
    assert on_screen(instructor.get(url, odd)) == on_screen(instructor.get(url))
    assert "No student or skill matches" in text_of(instructor.get(url, {"search": "zebra"}))
    assert download(instructor, url, "estimates", search="zebra").empty


def test_withdrawn_students_and_roster_columns_are_groups(instructor, researcher, estimated, url):
    first, second = estimated.students.order_by("pk")[:2]
    estimated.students.filter(pk=first.pk).update(withdrawn=True)
    estimated.students.filter(pk=second.pk).update(attributes={"House": "Oak"})

    def students(client, **query):
        return set(download(client, url, "estimates", **query).student)

    assert first.name not in students(instructor)
    assert students(instructor, group="Withdrawn students") == {first.name}
    assert students(instructor, group="House: Oak") == {second.name}
    assert len(students(researcher, group="House: Oak")) == 24


def test_a_skill_that_nobody_has_answered_shows_no_number(instructor, estimated, url):
    skill = estimated.skills.create(name="Calculus")
    data_changed(estimated)
    run_jobs("estimates")
    response = instructor.get(url)
    assert "Calculus" not in {skill for _, skill in on_screen(response)}
    assert set(figures_of(response)[0]["data"][2]["x"]) == {"Calculus"}
    student = estimated.students.first().pk
    for name, arguments in {
        "skill": [skill.pk],
        "why": [student, skill.pk],
        "student": [student],
        "skills": [],
    }.items():
        assert "No data yet" in text_of(instructor.get(reverse(name, args=[estimated.pk, *arguments])))


def test_an_earlier_map_holds_only_the_answers_up_to_then(instructor, url):
    run_jobs("history")
    moment = instructor.get(url).context["filters"].fields["as_of"].choices[3][0]
    answers = small_class().answers
    until = answers[answers.time < pd.Timestamp(moment, tz="UTC") + pd.Timedelta(days=1)]
    then = download(instructor, url, "estimates", as_of=moment)
    assert 0 < len(until) < len(answers)
    assert then.answers.sum() == until.skill.astype(str).str.split("~~").str.len().sum()
    assert on_screen(instructor.get(url, {"as_of": moment})) == in_file(then)


def test_a_large_class_comes_in_pages_or_whole_at_a_glance(instructor, course):
    fill(course, simulate(students=120, skills=40, answers_per_student=30))
    run_jobs("estimates")
    url = reverse("map", args=[course.pk])
    rows = download(instructor, url, "estimates")
    pages = [on_screen(instructor.get(url, {"rows": row, "columns": part})) for row in (1, 2, 3) for part in (1, 2)]
    assert sum(map(len, pages)) == len(rows)
    assert {cell: value for page in pages for cell, value in page.items()} == in_file(rows)
    packed = figures_of(instructor.get(url, {"view": "glance"}))[0]["data"][0]["customdata"]
    numbers = np.frombuffer(base64.b64decode(packed["bdata"]), packed["dtype"]).reshape(-1, 4)
    assert numbers[numbers.any(axis=1), 0].tolist() == (100 * rows.estimate).round().tolist()
