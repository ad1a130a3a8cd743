"""Simulated classes that are large enough for advice."""

from dataclasses import replace
from functools import cache

from django.urls import reverse

from analytics.simulation.classroom import simulate
from analytics.simulation.materials import add_materials
from tests.support.courses import fill, run_jobs

KINDS = ("estimates", "changes", "questions", "materials")


@cache
def faulty_class():
    """A class with one mislabelled question, and materials."""
    classroom = simulate(students=150, skills=6, answers_per_student=90)
    study = add_materials(classroom)
    return replace(classroom, answers=study.answers), study


def mislabelled(classroom):
    return classroom.questions.query("skill != true_skill").iloc[0]


def advised(course, classroom):
    fill(course, classroom)
    run_jobs(*KINDS)


def url(name, course, *more):
    return reverse(name, args=[course.pk, *more])
