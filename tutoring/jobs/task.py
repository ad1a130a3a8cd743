"""The one Celery task, which runs every kind of job."""

import threading
from typing import Any

from celery import shared_task
from celery.signals import worker_ready

from tutoring.jobs import recovery, worker
from tutoring.jobs.kinds import KINDS
from tutoring.jobs.locks import try_lock
from tutoring.jobs.queue import TASK


@shared_task(name=TASK)
def run_job(job_id: int) -> None:
    with try_lock(job_id) as locked:
        if not locked or not (job := worker.claim(job_id)):
            return
        recovery.busy.set()
        try:
            worker.run(job)
        finally:
            recovery.busy.clear()
    recovery.publish_overdue([KINDS[job.kind].queue])


@worker_ready.connect
def start_sweeping(sender: Any, **_: Any) -> None:
    threading.Thread(
        target=recovery.sweep_forever, args=[set(sender.app.amqp.queues.consume_from)], daemon=True
    ).start()
