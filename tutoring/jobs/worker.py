"""Claiming and running a job."""

import logging
import os

from django.db import IntegrityError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from tutoring.formats.errors import InputError
from tutoring.jobs.kinds import KINDS
from tutoring.jobs.queue import publish
from tutoring.models import Job

TRIES = 3
log = logging.getLogger(__name__)


class Superseded(Exception):
    """The job was deleted, or given to another worker."""


def claim(job_id: int) -> Job | None:
    """Take the job if it is waiting, is next in its lane, and the lane is free."""
    job = Job.objects.filter(pk=job_id).first()
    if job is None or _next_in_lane(job) != job:
        return None
    waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
    try:
        with transaction.atomic():
            won = waiting.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, touched=timezone.now())
    except IntegrityError:
        return None
    return Job.objects.select_related("course").filter(pk=job_id).first() if won else None


def run(job: Job) -> None:
    """Run a claimed job, record how it ended, and wake the next in its lane."""
    error = ""
    try:
        KINDS[job.kind].work(job)
    except Superseded:
        return
    except InputError as cause:
        error = str(cause)
    except Exception as cause:
        log.exception("Job %s (%s) failed", job.pk, job.kind)
        # A deadlock or a database that was locked for too long passes. The sweep publishes the job again.
        if isinstance(cause, OperationalError) and job.attempts < TRIES:
            held(job).update(state=Job.State.QUEUED, progress=0, note="", touched=timezone.now())
            return
        error = _in_words(cause)
    state = Job.State.FAILED if error else Job.State.DONE
    held(job).update(state=state, error=error, progress=1, note="", finished=timezone.now())
    if following := _next_in_lane(job):
        publish(following)


def report(job: Job, progress: float, note: str = "") -> None:
    """Move the progress bar. Inside a transaction this also proves, until it commits, that the job is still ours."""
    if not held(job).update(progress=progress, note=note, touched=timezone.now()):
        raise Superseded


def held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


def _in_words(cause: Exception) -> str:
    """An exception's own text stays in the log, since it may quote a student's data."""
    if isinstance(cause, MemoryError):
        return "The server ran out of memory."
    if isinstance(cause, OSError) and cause.errno:
        return f"The server could not read or write a file: {os.strerror(cause.errno)}."
    if isinstance(cause, OperationalError):
        return "The database stayed busy, or is out of room. The server's log has the details."
    return f"Kenmap hit an unexpected {type(cause).__name__}. The server's log has the details."


def _next_in_lane(job: Job) -> Job | None:
    return Job.objects.filter(course=job.course_id, lane=job.lane, state=Job.State.QUEUED).order_by("pk").first()
