"""The list of a course's background work."""

import pandas as pd
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tutoring.access import Viewer
from tutoring.jobs import KINDS, retry
from tutoring.web.pages import page, teacher_view
from tutoring.web.tables import Column, Table

LATEST = 500


@teacher_view
def jobs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    latest = viewer.course.jobs.order_by("-pk")[:LATEST]
    rows = pd.DataFrame(
        [(job, KINDS[job.kind].title, job.created, job.get_state_display(), job.error) for job in latest],
        columns=["job", "work", "queued", "state", "error"],
    )
    columns = [
        Column("work", "Work"),
        Column("queued", "Queued", "time"),
        Column("state", "State", template="jobs/_state.html", also=("error",)),
    ]
    table = Table("jobs", "Background work", rows, columns, empty="Nothing has run yet. Upload some answers to start.")
    return page(request, "jobs/list.html", {"table": table})


@teacher_view
@require_POST
def retry_job(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    retry(get_object_or_404(viewer.course.jobs, pk=pk))
    messages.success(request, "It is queued again.")
    return redirect("jobs", viewer.course.pk)
