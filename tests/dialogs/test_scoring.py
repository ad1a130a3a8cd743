import json

import pandas as pd
import pytest
from django.core.management import call_command

from analytics.methods.dialogs.matcher import Matcher
from analytics.runs.inputs import course_settings
from analytics.runs.store import latest_run
from tests.dialogs.making import GOOD, address, dialog_of, scored, talk, upload
from tests.support import with_dialogs
from tests.support.courses import body, download, run_jobs, small_class
from tests.support.pages import text_of
from tutoring.changes import data_changed
from tutoring.models import DialogSettings


@pytest.fixture
def judged(monkeypatch):
    """The replies that the matcher is shown."""
    texts, judge = [], Matcher.judge
    monkeypatch.setattr(Matcher, "judge", lambda self, text, heard: texts.append(text) or judge(self, text, heard))
    return texts


def estimates(course):
    run_jobs("estimates")
    return latest_run(course, "estimates", frozenset()).table("estimates")


def test_a_retrain_judges_only_what_is_new(course, judged):
    upload(course, talk("closed path"), talk("magic", student="bo"))
    before = scored(course)
    judged.clear()
    data_changed(course)
    pd.testing.assert_frame_equal(scored(course), before)
    upload(course, talk("a current", student="cy"))
    assert len(scored(course)) == 3
    assert judged == ["a current"]


def test_a_course_without_dialogs_reads_and_stores_none(course, judged):
    data_changed(course)
    run_jobs("estimates")
    assert latest_run(course, "dialogs", frozenset()).tables == judged == []


def test_a_dialog_moves_its_skill_and_is_named_as_the_reason(estimated, instructor):
    before = estimates(estimated).set_index(["student", "skill"]).estimate
    first, second = estimated.students.order_by("pk")[:2]
    skill = estimated.skills.order_by("pk").first()
    for student, reply in ((first, GOOD), (second, "no idea")):
        upload(estimated, *(talk(reply, session=n, student=student.code, skill=skill.name) for n in range(3)))
    change = estimates(estimated).set_index(["student", "skill"]).estimate - before
    assert change[first.pk, skill.name] > 0.01
    assert change[second.pk, skill.name] < -0.01
    assert change[first.pk].drop(skill.name).mean() > change[second.pk].drop(skill.name).mean()
    parts = download(instructor, address(estimated, "why", second.pk, skill.pk), "parts").set_index("part").points
    assert parts["Dialogs in this skill"] < 0
    text = text_of(instructor.get(address(estimated, "why", second.pk, skill.pk)))
    assert f"given {second.answers.filter(question__skills=skill).count()} answer" in text
    assert "and had 3 dialog sessions" in text


def test_dialogs_alone_give_a_full_map_that_the_command_reproduces(course, instructor, tmp_path):
    with_dialogs.add(course, small_class())
    DialogSettings.objects.create(course=course, weights={"hints": 0.2})
    site = estimates(course)
    assert len(site) == course.students.count() * course.skills.count()
    turns, settings, out = (tmp_path / name for name in ("turns.csv", "settings.json", "out.csv"))
    turns.write_bytes(body(instructor.get(address(course, "dialog-turns"))))
    settings.write_text(json.dumps(course_settings(course)))
    call_command("estimate", "--turns", turns, "--settings", settings, "--out", out)
    site["student"] = site.student.map(dict(course.students.values_list("pk", "code")))
    both = site.astype({"skill": str}).merge(pd.read_csv(out, dtype={"student": str}), on=["student", "skill"])
    assert len(both) == len(site)
    assert both.estimate_x.to_numpy() == pytest.approx(both.estimate_y.to_numpy(), abs=1e-5)


def test_the_courses_rate_and_matcher_are_used(course, instructor):
    upload(course, talk("The bulb is not in a closed path", session=1), talk(GOOD, session=2))
    course.smoothing = 0.25
    course.save(update_fields=["smoothing"])
    first, second = scored(course).match
    assert scored(course, "levels").match[0] == pytest.approx(0.75 * first + 0.25 * second)
    assert instructor.post(address(course, "dialog-scoring"), {"matcher": "lsa", "hints": -1}).status_code == 200
    assert instructor.post(address(course, "dialog-scoring"), {"matcher": "lsa"}).status_code == 302
    assert scored(course).match[0] > first + 0.2


def test_a_withheld_students_grades_teach_nothing_to_researchers_scores(course, instructor, researcher):
    upload(course, talk("electrons go all the way round"), talk("electrons go all the way round", student="bo"))
    course.students.filter(code="ann").update(consent=False)
    instructor.post(address(course, "grade-reply", dialog_of("ann"), 2), {"value": 1})
    run_jobs("estimates")
    assert download(instructor, address(course, "dialogs"), "sessions").match.tolist() == [1, 1]
    assert download(researcher, address(course, "dialogs"), "sessions").match.item() < 0.5
