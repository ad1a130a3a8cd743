"""The Reports page."""

from typing import Any

import pandas as pd
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from analytics.models.reports import Report
from analytics.reports import store
from tutoring.access import Viewer
from tutoring.people import distinct_names
from tutoring.web.pages import course_view, page
from tutoring.web.submit import posted, submit
from tutoring.web.tables import Column, Table


class ReportForm(forms.Form):
    kind = forms.ChoiceField(choices=Report.Kind)
    section = forms.CharField(required=False, strip=False)
    student = forms.CharField(required=False)


@course_view
def reports(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ReportForm(posted(request))
    if submit(form, lambda: _request(viewer, **form.cleaned_data)):
        return redirect("reports", viewer.course.pk)
    listed = store.visible_reports(viewer)
    rows = pd.DataFrame(
        [(each, each.get_kind_display(), _scope(viewer, each), each.created, each.state) for each in listed],
        columns=["report", "kind", "scope", "asked", "state"],
    ).assign(deletable=[store.may_delete(viewer, each) for each in listed])
    columns = [
        Column("kind", "Report"),
        Column("scope", "For"),
        Column("asked", "Asked for", "time"),
        Column("state", "File", template="reports/_state.html"),
        Column("", "Remove", template="reports/_delete.html"),
    ]
    context: dict[str, Any] = {
        "problems": [problem for problems in form.errors.values() for problem in problems],
        "sections": distinct_names(viewer.people.section),
        "table": Table("reports", "Reports", rows, columns, "None yet. Ask for one above.", per_page=20),
        "building": (rows.state == "building").any(),
    }
    return page(request, "reports/list.html", context)


def _request(viewer: Viewer, kind: str, section: str, student: str) -> Report:
    return store.request_report(viewer, kind, section, int(viewer.student(student).name) if student else None)


def _scope(viewer: Viewer, report: Report) -> str:
    who = viewer.people.label.get(report.student_id, "") if report.student_id else report.section or "The whole class"
    return who if report.named or not viewer.teaches else f"{who}, under pseudonyms"


@course_view
def download(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponseBase:
    return store.report_download(viewer, store.visible_report(viewer, pk))


@course_view
@require_POST
def delete(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    store.delete_report(viewer, store.visible_report(viewer, pk))
    messages.success(request, "The report is deleted.")
    return redirect("reports", viewer.course.pk)
