"""Answers, turns and statements as they happen. A retry never counts twice."""

import json
from uuid import UUID

import pytest

from tests.support.courses import run_jobs
from tests.uploads.support import TIMED, held, put, undo
from tutoring.dialogs.load import turns_frame
from tutoring.uploads.importing import import_file

ANSWER = {"student": "a", "question": "q1", "skill": "add", "score": 1}


def statement(number, verb="answered", about="https://example.org/q1"):
    return {
        "id": str(UUID(int=number)),
        "actor": {"mbox": "mailto:a@example.org"},
        "verb": {"id": f"http://adlnet.gov/expapi/verbs/{verb}"},
        "object": {"id": about},
        "result": {"score": {"scaled": 0.5}},
        "context": {"contextActivities": {"parent": [{"id": "https://example.org/quiz"}]}},
        "timestamp": f"2026-09-14T09:00:{number:02}Z",
    }


@pytest.mark.parametrize("mark", [{"id": "1"}, {"time": "2026-09-14T09:00:00Z"}])
def test_a_retry_counts_once(course, api, mark):
    assert api.post("answers/", ANSWER | mark).json() == {"stored": 1, "repeated": 0}
    both = [ANSWER | mark, ANSWER | mark | {"student": "b", "score": 1, "max": 4}]
    assert api.post("answers/", both).json() == {"stored": 1, "repeated": 1}
    assert held(course) == [("a", "q1", 1), ("b", "q1", 0.25)]


def test_attempts_with_one_date_in_one_batch_all_count(course, api):
    for _ in range(2):
        api.post("answers/", [ANSWER | {"time": "2026-09-14T00:00:00Z"}] * 2)
    assert len(held(course)) == 2


@pytest.mark.parametrize("wrong", [{"id": ""}, {"score": 2}, {"student": " "}, {"time": "0001-01-01T00:00:00Z"}])
def test_one_bad_answer_refuses_the_batch(course, api, wrong):
    response = api.post("answers/", [ANSWER | {"id": "1"}, ANSWER | {"id": "2"} | wrong])
    assert (response.status_code, held(course)) == (400, [])


def test_an_answer_that_comes_live_and_in_a_file_counts_once(course, api):
    course.time_zone = "Europe/Berlin"
    course.save(update_fields=["time_zone"])
    api.post("answers/", ANSWER | {"time": "2026-09-14T09:00:00", "assessment": "Quiz"})
    put(course, f"{TIMED},assessment", "a,q1,add,1,2026-09-14 09:00,Quiz")
    assert [row["time"] for row in api.rows("answers/", student="a")] == ["2026-09-14T07:00:00Z"]
    assert api.rows("answers/", student="nobody") == []


def test_a_burst_queues_one_retrain_which_shows_in_the_estimate(estimated, api):
    def estimate():
        return api.get("results/estimates/estimates/", student="sim001", skill=skill).json()

    skill = estimated.skills.first().name
    before = estimate()["results"][0]
    for number in range(20):
        api.post("answers/", {"id": number, "student": "sim001", "question": "new", "skill": skill, "score": 0})
    assert estimated.jobs.filter(kind="estimates", state="queued").count() == 1
    assert not estimate()["current"]
    run_jobs("estimates")
    after = estimate()["results"][0]
    assert after["answers"] == before["answers"] + 20
    assert after["estimate"] < before["estimate"]


def test_turns_arrive_in_any_order_and_can_be_undone(course, api):
    common = {"student": "a", "session": "1", "skill": "Circuits"}
    ask = common | {"position": 1, "speaker": "Tutor", "text": "Why?", "kind": "question", "expected": "A closed path"}
    reply = common | {"position": 2, "speaker": "student", "text": "The path is closed"}
    api.post("turns/", reply)
    assert api.post("turns/", [ask, reply]).json() == {"stored": 1, "repeated": 1}
    assert "other words" in api.post("turns/", reply | {"text": "No idea"}).json()["detail"]
    assert turns_frame(course).text.tolist() == ["Why?", "The path is closed"]
    run_jobs("estimates")
    assert [row["skill"] for row in api.rows("results/estimates/estimates/")] == ["Circuits"]
    undo(course.uploads.get())
    assert turns_frame(course).empty


def test_statements_count_once_however_they_come_and_can_be_voided(course, api):
    response = api.post("xapi/statements", [statement(1), statement(2, "launched")])
    assert (response.json(), response["Kenmap-Stored"]) == ([statement(1)["id"], statement(2)["id"]], "1")
    import_file(course, "store.json", json.dumps([statement(1), statement(3)]).encode())
    again = api.send("put", f"xapi/statements?statementId={statement(3)['id']}", statement(3))
    assert (again.status_code, again["Kenmap-Stored"], len(held(course))) == (204, "0", 2)
    api.post("xapi/statements", statement(4, "voided", statement(1)["id"]))
    api.post("xapi/statements", statement(1))
    assert held(course) == [("a@example.org", "https://example.org/q1", 0.5)]
