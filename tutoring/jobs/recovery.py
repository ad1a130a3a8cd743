"""Signs of life from running jobs, and the sweep that finds jobs without them."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from tutoring.jobs.queue import publish
from tutoring.models import Job

TRIES = 3
KEEP_FINISHED = timedelta(days=30)
log = logging.getLogger(__name__)


def sweep() -> None:
    """Queue again what a dead worker held, and publish again what the broker may have lost."""
    now = timezone.now()
    silent = Job.objects.filter(touched__lt=now - timedelta(seconds=settings.JOB_SILENCE))
    dead = silent.filter(state=Job.State.RUNNING)
    error = f"The worker stopped during each of {TRIES} tries. It may have run out of memory."
    dead.filter(attempts__gte=TRIES).update(state=Job.State.FAILED, error=error, finished=now)
    dead.update(state=Job.State.QUEUED)
    for job in silent.filter(state=Job.State.QUEUED).order_by("pk"):
        if silent.filter(pk=job.pk, state=Job.State.QUEUED).update(touched=now):
            publish(job)
    Job.objects.filter(state=Job.State.DONE, finished__lt=now - KEEP_FINISHED).delete()


def repeat(action: Callable[[], object]) -> threading.Event:
    """Call `action` in a thread, several times per allowed silence, until the returned event is set."""
    stop = threading.Event()

    def loop() -> None:
        while not stop.wait(settings.JOB_SILENCE / 6):
            try:
                action()
            except Exception:
                log.exception("Job upkeep failed")
            finally:
                connection.close()

    threading.Thread(target=loop, daemon=True).start()
    return stop
