"""Putting jobs on the queue."""

import logging
from functools import partial
from typing import Any

from celery import current_app
from django.db import transaction
from django.utils import timezone

from tutoring.jobs.kinds import KINDS
from tutoring.models import Course, Job, User

TASK = "kenmap.run_job"
log = logging.getLogger(__name__)


@transaction.atomic
def enqueue(kind: str, course: Course, user: User | None = None, **arguments: Any) -> Job:
    """Queue a job, unless the same one is already waiting: a burst of changes then causes one retrain."""
    # The lock keeps a worker from starting the waiting job before the caller's changes are committed.
    waiting = course.jobs.select_for_update().filter(kind=kind, state=Job.State.QUEUED)
    for job in waiting:
        if job.arguments == arguments:
            return job
    job = course.jobs.create(kind=kind, user=user, arguments=arguments, lane=KINDS[kind].lane)
    transaction.on_commit(partial(publish, job))
    return job


@transaction.atomic
def retry(job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if failed.update(state=Job.State.QUEUED, attempts=0, progress=0, error="", finished=None, touched=timezone.now()):
        transaction.on_commit(partial(publish, job))


def publish(job: Job) -> None:
    """A broker that is down loses nothing: the sweep publishes waiting jobs again."""
    try:
        current_app.send_task(TASK, [job.pk], queue=KINDS[job.kind].queue, retry=False, ignore_result=True)
    except Exception as error:
        log.warning("Job %s waits for the broker to come back: %r", job.pk, error)
