import re

import pytest

from analytics.simulation.classroom import DEMO, simulate
from tests.advice.courses import url
from tests.support.courses import fill, run_jobs
from tests.support.pages import figures_of, text_of
from tutoring.changes import data_changed

KINDS = ("estimates", "pathways")


@pytest.fixture
def ordered(course):
    fill(course, simulate(**DEMO))
    run_jobs(*KINDS)
    return course


def graph(course):
    return course.runs.filter(kind="pathways").latest("pk").table("prerequisites").set_index(["before", "after"])


def test_a_large_class_shows_its_order_pathways_and_prerequisites(ordered, instructor):
    assert figures_of(instructor.get(url("consensus", ordered)))
    assert "Pathway 2" in text_of(instructor.get(url("pathways", ordered)))
    before, after = graph(ordered).query("state == 'shown'").index[0]
    keys = [ordered.skills.get(name=name).pk for name in (before, after)]
    assert url("edge", ordered, *keys) in instructor.get(url("prerequisites", ordered)).text
    assert re.search(r"Of \d+ students", text_of(instructor.get(url("edge", ordered, *keys))))
    assert "Ready to learn" in text_of(instructor.get(url("student", ordered, ordered.students.first().pk)))


def test_a_small_class_is_told_that_there_is_no_evidence(course, instructor):
    fill(course, simulate(8, 5, 10, pathways=1, prerequisites=False))
    run_jobs(*KINDS)
    for name in ("pathways", "prerequisites"):
        assert "no evidence" in text_of(instructor.get(url(name, course))).lower()


def test_decisions_outlast_retraining_and_cannot_make_a_circle(ordered, instructor):
    rejected = graph(ordered).query("state == 'shown'").index[0]
    keys = [ordered.skills.get(name=name).pk for name in rejected]
    instructor.post(url("edge-decide", ordered, *keys), {"verdict": "reject"})
    one, other = ordered.skills.exclude(pk__in=keys)[:2]
    instructor.post(url("edge-add", ordered), {"before": one.pk, "after": other.pk})
    assert "circle" in text_of(instructor.post(url("edge-add", ordered), {"before": other.pk, "after": one.pk}))

    data_changed(ordered)
    run_jobs(*KINDS)
    assert graph(ordered).state[rejected] == "rejected"
    assert graph(ordered).tier[one.name, other.name] == "instructor"
    run = ordered.runs.filter(kind="pathways").latest("pk")
    assert (run.table("ready", skill=other.name).prerequisites > 0).all()
