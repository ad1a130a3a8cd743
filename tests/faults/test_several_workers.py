"""Workers that share the jobs of one site."""

from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from tests.faults.gate import Gate
from tests.faults.lab import Course, answers


@pytest.fixture(scope="module", autouse=True)
def second_worker(lab):
    lab.spawn("worker", "fast")


def deliver_again(lab):
    lab.shell("from tutoring.jobs.queue import *; [publish(job) for job in Job.objects.all() for _ in range(2)]")


def test_a_message_is_delivered_again_during_and_after_its_job(lab, taught):
    more, gate = answers(prefix="more"), Gate(lab, "import")
    taught.upload(more)
    with gate.reached():
        deliver_again(lab)
    taught.assert_holds(taught.first, more)
    deliver_again(lab)
    taught.upload(last := answers(prefix="last"))
    taught.assert_holds(taught.first, more, last)
    assert taught.tries("import") == taught.tries("estimates") == 1


def test_two_uploads_and_an_undo_at_once(lab, taught):
    """Each upload holds some answers of the one that is undone, and some of the other's."""
    shared, first = answers(prefix="shared"), taught.first
    one, other = pd.concat([first[:60], shared[:150]]), pd.concat([first[40:100], shared[50:]])
    with ThreadPoolExecutor() as pool:
        started = [
            pool.submit(taught.upload, one),
            pool.submit(taught.undo, taught.first_upload),
            pool.submit(taught.upload, other),
        ]
    one_upload, _, _ = (each.result() for each in started)
    taught.assert_holds(one, other)
    taught.undo(one_upload)
    taught.assert_holds(other)


@pytest.mark.parametrize("kind", ["import", "accuracy"])
def test_one_courses_long_job_does_not_hold_up_anothers_estimates(lab, kind):
    busy, other, frame = Course(lab), Course(lab), answers()
    gate = Gate(lab, kind)
    busy.upload(frame)
    with gate.reached():
        other.upload(frame)
        other.assert_holds(frame)
    busy.assert_holds(frame)
