"""What the advice pages share."""

from django.http import HttpRequest

from analytics.models import Run
from analytics.runs.pages import Freshness
from analytics.runs.store import filled_run
from tutoring.access import Viewer


def optional_run(request: HttpRequest, viewer: Viewer, kind: str) -> Run | None:
    """For a page that must open without a result too. With one, it says when that was computed."""
    run = filled_run(viewer, kind)
    request.freshness = Freshness(viewer, kind, run)  # type: ignore[attr-defined]
    return run
