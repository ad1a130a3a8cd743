"""Processes and services end in the middle of their work."""

import signal

import pytest

from tests.faults.gate import Gate
from tests.faults.lab import answers
from tests.support.services import on_postgresql, on_redis, wait_for
from tests.support.site import has_ended
from tutoring.answers.store import ROWS_AT_ONCE


def begin_long_import(course):
    """Returns the answers, and a gate that the import reaches with some of them committed."""
    frame = answers(students=ROWS_AT_ONCE // 200 + 10, each=200, prefix="long")
    gate = Gate(course.site, "import", progress=0.5)
    course.upload(frame)
    return frame, gate


def test_a_worker_is_killed_in_an_import(taught):
    frame, gate = begin_long_import(taught)
    with gate.reached() as worker:
        assert len(taught.first) < taught.rows() < len(taught.first) + len(frame)
        assert taught.estimated_from() == len(taught.first)
        assert "Computed" in taught.page("map/")
        worker.kill()
    taught.assert_holds(taught.first, frame)
    assert taught.tries("import") == 2


def test_a_worker_is_killed_in_a_retrain(taught):
    before, more = taught.shown(), answers(prefix="more")
    gate = Gate(taught.site, "estimates", progress=0.7, nth=2)
    taught.upload(more)
    with gate.reached() as worker:
        assert "Newer data is being worked in" in taught.page("map/")
        assert taught.estimated_from() == sum(before.values())
        worker.kill()
    taught.assert_holds(taught.first, more)
    assert taught.tries("estimates") == 2


def test_a_job_that_keeps_killing_its_worker_says_so_and_can_be_retried(taught):
    before, more = taught.shown(), answers(prefix="more")
    gate = Gate(taught.site, "estimates")
    taught.upload(more)
    for tries_left in (2, 1, 0):
        with gate.reached() as worker:
            if tries_left:
                gate = Gate(taught.site, "estimates")
            worker.kill()
    wait_for(lambda: "stopped during each of 3 tries" in taught.page("jobs/"), "the job to fail", every=0.5)
    assert "working it in failed" in taught.page("map/")
    assert taught.estimated_from() == sum(before.values())

    failed = taught.value("SELECT id FROM tutoring_job WHERE state = 'failed' AND course_id = {}")
    taught.site.admin.submit(f"/courses/{taught.pk}/jobs/{failed}/retry/")
    taught.assert_holds(taught.first, more)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["killed", "Ctrl-C"])
def test_the_launcher_ends_in_an_import(lab, taught, how):
    frame, gate = begin_long_import(taught)
    with gate.reached():
        workers = [lab.worker("fast"), lab.worker("slow")]
        lab.process.send_signal(how)
        wait_for(lambda: all(map(has_ended, [lab.process, *workers])), "every process to end")
    lab.admin.url = lab.start().url
    taught.assert_holds(taught.first, frame)
    assert taught.tries("import") == 1, "stopping the site is not the job's fault"


@pytest.mark.skipif(not on_redis(), reason="Runs under .ci/with-services")
def test_redis_restarts_with_jobs_running_and_waiting(lab, taught):
    running, waiting, unsent, later = (answers(prefix=prefix) for prefix in "abcd")
    worker = lab.worker("fast")
    gate = Gate(lab, "import")
    taught.upload(running)
    with gate.reached():
        taught.upload(waiting)
        lab.redis.close()
        taught.upload(unsent)
        assert "Computed" in taught.page("map/")
    wait_for(lambda: taught.rows() > len(taught.first), "the running import to go on")
    lab.redis.start()
    taught.assert_holds(taught.first, running, waiting, unsent)
    taught.upload(later)
    taught.assert_holds(taught.first, running, waiting, unsent, later)
    assert not has_ended(worker), "a worker that nothing supervises must get over this too"


@pytest.mark.skipif(not on_postgresql(), reason="Runs under .ci/with-services")
def test_every_database_connection_drops_in_an_import(lab, taught):
    frame, gate = begin_long_import(taught)
    with gate.reached() as worker:
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
        lab.query(f"SELECT pg_terminate_backend(pid, 60000) {others}")
        assert "Computed" in taught.page("map/")
    taught.assert_holds(taught.first, frame)
    assert not has_ended(worker)
