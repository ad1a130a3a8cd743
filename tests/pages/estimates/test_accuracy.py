"""The Accuracy page."""

from dataclasses import replace

import numpy as np
from django.urls import reverse

from analytics.simulation.classroom import simulate
from tests.support.courses import download, fill, run_jobs
from tests.support.pages import figures_of, text_of


def judged(client, course, classroom):
    fill(course, classroom)
    run_jobs("estimates", "accuracy")
    return client.get(reverse("accuracy", args=[course.pk]))


def test_it_compares_all_five_methods_for_the_course_and_for_each_skill(instructor, course):
    response = judged(instructor, course, simulate(students=60, skills=6, answers_per_student=60))
    assert "better than the class average" in text_of(response)
    assert len(figures_of(response)[0]["data"]) == 5 + 1
    whole = download(instructor, response.request["PATH_INFO"], "errors")
    one = download(instructor, response.request["PATH_INFO"], "errors", skill=course.skills.first().name)
    assert set(one.method) == set(whole.method)
    assert 0 < one.cases.sum() < whole.cases.sum()


def test_it_says_so_when_the_answers_are_coin_tosses(instructor, course):
    room = simulate(students=40, skills=6, answers_per_student=60)
    tosses = np.random.default_rng(0).integers(0, 2, len(room.answers)).astype(float)
    text = text_of(judged(instructor, course, replace(room, answers=room.answers.assign(score=tosses))))
    assert "do not beat the class average" in text or "do not clearly beat the class average" in text


def test_one_student_is_too_few_to_test_on(instructor, course):
    assert "Nothing to show yet" in text_of(judged(instructor, course, simulate(students=1)))


def test_the_estimates_do_not_wait_for_it(instructor, estimated):
    assert "being worked out" in text_of(instructor.get(reverse("accuracy", args=[estimated.pk])))
    assert figures_of(instructor.get(reverse("map", args=[estimated.pk])))
