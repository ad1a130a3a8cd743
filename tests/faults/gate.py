"""Holding a real worker in the middle of a job, so that no test depends on how fast the machine is."""

import json
import os
import time
from contextlib import contextmanager, suppress

import psutil
from django.apps import AppConfig
from django.conf import settings

from tests.support.services import wait_for


class Gate:
    """The next job of this kind stops at its `nth` report of at least this much progress, until the gate opens."""

    def __init__(self, site, kind, progress=0, nth=1):
        self.folder = site.data
        (self.folder / "gate.new").write_text(json.dumps([kind, progress, nth]))
        (self.folder / "gate.new").rename(self.folder / "gate")

    @contextmanager
    def reached(self):
        """The process that waits at the gate. Leaving the block opens it."""
        marker = wait_for(lambda: next(self.folder.glob("held.*"), None), "a worker to reach the gate")
        try:
            yield psutil.Process(int(marker.suffix[1:]))
        finally:
            marker.unlink()


class GateConfig(AppConfig):
    name = "tests.faults"

    def ready(self):
        from tutoring import jobs

        gate, marker, report = settings.DATA_DIR / "gate", settings.DATA_DIR / f"held.{os.getpid()}", jobs.report

        def report_and_wait(job, progress, *note):
            report(job, progress, *note)
            with suppress(FileNotFoundError):
                kind, least, nth = json.loads(gate.read_text())
                if job.kind == kind and progress >= least:
                    job.reports = getattr(job, "reports", 0) + 1
                    if job.reports == nth:
                        gate.rename(marker)
            while marker.exists():
                time.sleep(0.02)

        jobs.report = report_and_wait
