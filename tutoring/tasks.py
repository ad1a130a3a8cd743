"""The Celery task that runs every job, and this app's kinds of job."""

from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.utils import timezone

from tutoring.jobs import recovery, worker
from tutoring.jobs.queue import TASK


@shared_task(name=TASK)
def run_job(job_id: int) -> None:
    if job := worker.claim(job_id):
        heartbeat = recovery.repeat(lambda: worker.held(job).update(touched=timezone.now()))
        try:
            worker.run(job)
        finally:
            heartbeat.set()


@worker_ready.connect
def start_sweeping(**_: Any) -> None:
    recovery.repeat(recovery.sweep)
