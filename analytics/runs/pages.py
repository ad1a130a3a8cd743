"""Pages that show a run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from analytics.models import Run
from analytics.runs.store import run_for
from tutoring.access import Viewer
from tutoring.models import Job
from tutoring.web.pages import View, course_view, page


@dataclass(frozen=True)
class Freshness:
    """When a page's run was computed, and what is on its way."""

    viewer: Viewer
    kind: str
    run: Run | None

    @cached_property
    def job(self) -> Job | None:
        """The job that the next run waits for."""
        jobs = self.viewer.course.jobs.filter(kind__in={self.kind, "estimates", "import"})
        return jobs.filter(state__in=[Job.State.RUNNING, Job.State.QUEUED]).order_by("-state", "pk").first()

    @cached_property
    def failed(self) -> bool:
        latest = (
            self.viewer.course.jobs.filter(kind=kind).order_by("-pk").first() for kind in {self.kind, "estimates"}
        )
        return self.behind and any(job and job.state == Job.State.FAILED for job in latest)

    @cached_property
    def untagged(self) -> int:
        """How many of the questions that the last estimates read have no skill."""
        run = self.run if self.kind == "estimates" else run_for(self.viewer, "estimates")
        return run.summary.get("untagged", 0) if run else 0

    @property
    def behind(self) -> bool:
        return self.run is None or self.run.data_version < self.viewer.course.data_version


def result_view(kind: str, title: str, gate: Callable[[View], View] = course_view) -> Callable[[View], View]:
    """The view gets `(request, viewer, run)` once there is a result. Until then the page says what is missing."""

    def decorate(view: View) -> View:
        @wraps(view)
        def enter(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse:
            run = run_for(viewer, kind)
            freshness = request.freshness = Freshness(viewer, kind, run)  # type: ignore[attr-defined]
            if run is None or not run.tables:
                return page(request, "runs/waiting.html", {"title": title, "waiting": freshness})
            return view(request, viewer, run, **kwargs)

        return gate(enter)

    return decorate
