"""What a page polls while newer results are on their way, and the request to compute them again."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from analytics.analyses import ANALYSES
from analytics.runs.pages import Freshness
from analytics.runs.store import run_for
from tutoring import jobs
from tutoring.access import Viewer
from tutoring.web.pages import course_view


@course_view
def status(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    """An empty page reloads when there is news. A page that is being read only offers to."""
    if kind not in ANALYSES:
        raise Http404("No such analysis.")
    freshness = Freshness(viewer, kind, run_for(viewer, kind))
    shown = request.GET.get("run", "")
    newer = freshness.run is not None and str(freshness.run.pk) != shown
    if "empty" not in request.GET:
        return render(request, "runs/_freshness.html", {"freshness": freshness, "newer": newer})
    if newer or not freshness.job:
        return HttpResponseClientRefresh()
    return render(request, "runs/_progress.html", {"waiting": freshness})


@course_view
@require_POST
def recompute(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    jobs.enqueue("estimates", viewer.course, viewer.user)
    messages.success(request, "Everything is being computed again.")
    return redirect(viewer.course)
