"""The rules of the queue, with the broker's messages caught and delivered by hand."""

import errno
from datetime import timedelta

import pytest
from celery import current_app
from django.db import OperationalError, transaction
from django.utils import timezone

from tests.support.courses import new_course
from tutoring import jobs
from tutoring.formats.errors import InputError
from tutoring.jobs import recovery, worker
from tutoring.jobs.kinds import Kind
from tutoring.jobs.task import run_job
from tutoring.models import Job

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def messages(monkeypatch):
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda task, arguments, **_: sent.extend(arguments))
    return sent


@pytest.fixture(autouse=True)
def work(monkeypatch):
    """Registers the kind `chore`, whose jobs call `work.does`."""

    def work(job):
        work.done.append(job.pk)
        work.does(job)

    work.done, work.does = [], lambda job: None
    monkeypatch.setitem(jobs.KINDS, "chore", Kind("Chore", work, jobs.FAST, jobs.DATA_LANE))
    return work


def stored(job):
    return Job.objects.get(pk=job.pk)


def failing_with(error):
    def fail(job):
        raise error

    return fail


def test_a_job_is_published_on_commit_and_a_burst_is_one_job(course, messages):
    with transaction.atomic():
        burst = {jobs.enqueue("chore", course).pk for _ in range(20)}
        assert messages == []
    assert messages == list(burst)
    worker.claim(*burst)
    assert jobs.enqueue("chore", course).pk not in burst, "a running job may have missed the latest change"


def test_a_lane_runs_in_order_and_once_whatever_the_messages_do(course, work):
    first, second = (jobs.enqueue("chore", course, number=number).pk for number in (1, 2))
    elsewhere = jobs.enqueue("chore", new_course("Other")).pk
    for message in (second, elsewhere, first, first, second, second, 10**9):
        run_job(message)
    assert work.done == [elsewhere, first, second]


def test_a_busy_lane_holds_its_next_job_and_then_wakes_it(course, messages):
    first, second = (jobs.enqueue("chore", course, number=number) for number in (1, 2))
    running = worker.claim(first.pk)
    assert worker.claim(second.pk) is None
    messages.clear()
    worker.run(running)
    assert messages == [second.pk]


def test_a_message_that_the_broker_refused_is_sent_again(course, messages, monkeypatch):
    with monkeypatch.context() as down:
        down.setattr(current_app, "send_task", lambda *_, **__: failing_with(ConnectionError())(None))
        job = jobs.enqueue("chore", course)
    Job.objects.update(touched=timezone.now() - timedelta(minutes=1))
    recovery.publish_overdue([jobs.SLOW])
    assert messages == []
    recovery.publish_overdue([jobs.FAST])
    assert messages == [job.pk]


def test_a_job_that_kills_three_workers_fails_but_stopping_the_site_does_not_count(course):
    job = jobs.enqueue("chore", course)
    for blame in [False] * 4 + [True] * 3:
        assert worker.claim(job.pk)
        recovery.recover_abandoned(blame)
    assert stored(job).state == "failed"
    assert "each of 3 tries" in stored(job).error


def test_a_worker_that_lost_its_job_changes_nothing(course, work):
    job = jobs.enqueue("chore", course)
    lost = worker.claim(job.pk)
    recovery.recover_abandoned()
    worker.claim(job.pk)
    work.does = lambda job: jobs.report(job, 0.5)
    worker.run(lost)
    assert (stored(job).state, stored(job).progress) == ("running", 0)


@pytest.mark.parametrize(
    ("error", "words", "tries"),
    [
        (InputError("Line 3 has no score."), "Line 3 has no score.", 1),
        (KeyError("Ada Lovelace"), "unexpected KeyError", 1),
        (MemoryError(), "ran out of memory", 1),
        (OSError(errno.ENOSPC, "", "Ada Lovelace.csv"), "No space left", 1),
        (OperationalError("database is locked"), "stayed busy", 3),
    ],
)
def test_a_failed_job_says_why_and_can_be_retried(course, instructor, work, error, words, tries):
    job = jobs.enqueue("chore", course)
    work.does = failing_with(error)
    for _ in range(5):
        run_job(job.pk)
    assert len(work.done) == tries
    listed = instructor.get(f"/courses/{course.pk}/jobs/").text
    assert words in listed
    assert "Lovelace" not in listed

    work.does = lambda job: None
    instructor.post(f"/courses/{course.pk}/jobs/{job.pk}/retry/")
    run_job(job.pk)
    assert (stored(job).state, stored(job).error) == ("done", "")


def test_old_finished_jobs_are_forgotten_and_failed_ones_kept(course):
    for state, days in [("done", 31), ("done", 1), ("failed", 31)]:
        course.jobs.create(kind="chore", state=state, finished=timezone.now() - timedelta(days=days))
    recovery.forget_finished()
    assert sorted(course.jobs.values_list("state", flat=True)) == ["done", "failed"]
