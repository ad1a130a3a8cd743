import pytest

from tests.uploads.support import TIMED, held, put, tags, undo
from tutoring.answers.live import LiveAnswer, store_live
from tutoring.uploads import previews


@pytest.mark.parametrize("live", [("ana", "Q9", "Other"), ("cy", "Q1", "Area"), ("ana", "Q1", "Area")])
def test_a_live_answer_may_name_what_an_import_is_about_to_add(course, monkeypatch, live):
    student, question, skill = live
    make_plan = previews.make_plan

    def overtaken(upload):
        plan = make_plan(upload)
        store_live(course, [LiveAnswer(student, question, 1, skill)])
        return plan

    monkeypatch.setattr(previews, "make_plan", overtaken)
    upload = put(course, TIMED, "ana,Q1,Area,0,2026-10-13")
    assert held(course) == [(student, question, 1), ("ana", "Q1", 0)]
    undo(upload)
    assert held(course) == [(student, question, 1)]
    assert tags(course) == {question: [skill]}
