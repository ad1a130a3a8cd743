"""A real site with real workers, and an admin who uses it through HTTP."""

import os
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import django
import pandas as pd
from django.utils import timezone

from tests.support.site import Site
from tutoring.formats.export import csv_chunks

ROWS_AT_ONCE = 500_000


class Running:
    """Models can be imported once there is one. They then read the site's own database."""

    def __init__(self, site: Any) -> None:
        self.site, self.admin = site, site.first_admin()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="kenmap.settings")
        django.setup()
        from tutoring.accounts.tokens import create_token
        from tutoring.models import Course, User

        self.api = site.visitor()
        self.api.headers["Authorization"] = f"Bearer {create_token(User.objects.get(), 'Benchmark')}"
        self.course = Course.objects.get(pk=self.api.post("/api/v1/courses/", json={"name": "Simulated"}).json()["id"])
        self.base = f"/api/v1/courses/{self.course.pk}/"

    def file(self, name: str, frame: pd.DataFrame) -> Path:
        path = self.site.folder / f"{name}.csv"
        with path.open("wb") as file:
            file.writelines(csv_chunks(frame[at : at + ROWS_AT_ONCE] for at in range(0, len(frame), ROWS_AT_ONCE)))
        return path

    def send(self, path: Path, **choices: str) -> None:
        with path.open("rb") as file:
            self.api.post(f"{self.base}uploads/", data=choices, files={"file": file}).raise_for_status()

    def preview(self, path: Path) -> str:
        """Drop a file on the upload page, and return its address once it has been read."""
        with path.open("rb") as file:
            url = self.admin.submit(f"{self.course.get_absolute_url()}uploads/", {"file": file}).url
        self.wait("preview")
        return url

    def wait(self, *kinds: str) -> dict[str, float]:
        """Until these kinds of job, or all, are done. Returns the seconds that each kind ran for meanwhile."""
        jobs = self.course.jobs.filter(**{"kind__in": kinds} if kinds else {})
        started: dict[int, datetime] = {}
        seconds = defaultdict[str, float](float)
        while pending := list(jobs.filter(state__in=["queued", "running"]).values_list("pk", "state")):
            started |= {pk: timezone.now() for pk, state in pending if state == "running" and pk not in started}
            time.sleep(0.02)
        if failed := jobs.filter(state="failed").first():
            raise SystemExit(f"{failed.kind} failed: {failed.error}")
        for job in jobs.filter(pk__in=started):
            assert job.finished
            seconds[job.kind] += (job.finished - started[job.pk]).total_seconds()
        return seconds

    def peak_megabytes(self, queue: str) -> float:
        """The most memory that a worker has held. Linux alone tells."""
        status = Path(f"/proc/{self.site.worker(queue).pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1000


@contextmanager
def running() -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), postgresql=False) as site:
        yield Running(site.start())


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    report(what, time.perf_counter() - start)


def report(what: str, value: float, unit: str = "s") -> None:
    print(f"{value:10,.2f} {unit:3} {what}", flush=True)
