"""Finding the jobs whose worker has died, or whose message the broker has lost."""

import logging
import threading
import time
from collections.abc import Collection
from datetime import timedelta
from itertools import count

from django.db import connection
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from tutoring.jobs.kinds import KINDS
from tutoring.jobs.locks import try_lock
from tutoring.jobs.queue import publish
from tutoring.jobs.worker import TRIES, held
from tutoring.models import Job

SWEEP_SECONDS = 2
KEEP_FINISHED = timedelta(days=30)
log = logging.getLogger(__name__)

# Set while this process runs a job.
busy = threading.Event()


def recover_abandoned(blame: bool = True) -> None:
    """Queue again what a dead worker held. Without `blame`, as after stopping the site, the try does not count."""
    for job in Job.objects.filter(state=Job.State.RUNNING):
        with try_lock(job.pk) as abandoned:
            if not abandoned:
                continue
            if blame and job.attempts >= TRIES:
                error = f"The worker stopped during each of {TRIES} tries. It may have run out of memory."
                held(job).update(state=Job.State.FAILED, error=error, note="", finished=timezone.now())
            else:
                held(job).update(state=Job.State.QUEUED, progress=0, note="", attempts=F("attempts") - int(not blame))


def publish_overdue(queues: Collection[str]) -> None:
    """Publish again the oldest job that could have started by now.

    Only a worker with nothing to do calls this, so messages do not pile up behind a long job.
    """
    lane = Job.objects.filter(course=OuterRef("course"), lane=OuterRef("lane"))
    overdue = Job.objects.filter(
        # Joined by OR over a partial index, these two end in a planner error on SQLite 3.54.
        ~Exists(lane.filter(state=Job.State.RUNNING)),
        ~Exists(lane.filter(state=Job.State.QUEUED, pk__lt=OuterRef("pk"))),
        state=Job.State.QUEUED,
        kind__in=[name for name, kind in KINDS.items() if kind.queue in queues],
        touched__lt=timezone.now() - timedelta(seconds=SWEEP_SECONDS / 2),
    )
    if job := overdue.order_by("pk").first():
        Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(touched=timezone.now())
        publish(job)


def forget_finished() -> None:
    Job.objects.filter(state=Job.State.DONE, finished__lt=timezone.now() - KEEP_FINISHED).delete()


def sweep_forever(queues: Collection[str]) -> None:
    for sweep in count():
        try:
            recover_abandoned()
            if not busy.is_set():
                publish_overdue(queues)
            if sweep % (3600 // SWEEP_SECONDS) == 0:
                forget_finished()
        except Exception as error:
            log.warning("Could not look for abandoned jobs: %r", error)
            connection.close()
        time.sleep(SWEEP_SECONDS)
