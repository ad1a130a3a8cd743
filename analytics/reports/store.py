"""Asking for reports, finding the ones that a viewer may fetch, and deleting them."""

from collections.abc import Iterable
from functools import partial

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404
from django.utils.text import slugify

from analytics.models.reports import Report
from analytics.runs.store import cohort_of
from tutoring import audit, jobs
from tutoring.access import Viewer, taught_courses
from tutoring.storage import delete_folder

MOST_KEPT = 500


def visible_reports(viewer: Viewer) -> list[Report]:
    """Newest first. A researcher loses a report as soon as one of its students withdraws consent."""
    reports = viewer.course.reports.select_related("job", "user").order_by("-pk")
    if not viewer.teaches:
        return list(reports.filter(named=False, cohort=cohort_of(viewer.withheld)))
    taught = set(taught_courses(viewer.user).values_list("pk", flat=True))
    return [report for report in reports if taught.issuperset(report.earlier)]


def visible_report(viewer: Viewer, pk: int) -> Report:
    for report in visible_reports(viewer):
        if report.pk == pk:
            return report
    raise Http404("No such report.")


@transaction.atomic
def request_report(viewer: Viewer, kind: str, section: str = "", student: int | None = None) -> Report:
    """Queue a report, unless the same one is already waiting. `student` is a primary key from `viewer.people`."""
    if (section or student) and kind != Report.Kind.STUDENTS_PDF:
        raise ValidationError("Only student pages can be for one section or student.")
    if section and section not in set(viewer.people.section):
        raise ValidationError({"section": "The course has no such section."})
    earlier = viewer.course.earlier.filter(pk__in=taught_courses(viewer.user)).order_by("pk")
    wanted = {
        "kind": kind,
        "section": section,
        "student_id": student,
        "named": viewer.teaches,
        "cohort": cohort_of(viewer.withheld),
        "earlier": [course.pk for course in earlier] if viewer.teaches and kind.startswith("bundle") else [],
    }
    if waiting := viewer.course.reports.filter(job__state="queued", **wanted).first():
        return waiting
    if viewer.course.reports.filter(named=viewer.teaches, cohort=wanted["cohort"]).count() >= MOST_KEPT:
        raise ValidationError(f"A course keeps at most {MOST_KEPT} reports. Delete some older ones first.")
    report = viewer.course.reports.create(user=viewer.user, **wanted)
    report.job = jobs.enqueue("report", viewer.course, viewer.user, report=report.pk)
    report.save(update_fields=["job"])
    return report


def report_download(viewer: Viewer, report: Report) -> FileResponse:
    if report.size is None:
        raise Http404("This report is not ready.")
    audit.record(viewer.user, "download", viewer.course, report.get_kind_display())
    name = f"{slugify(viewer.course.name, allow_unicode=True)[:60] or 'kenmap'}-{report.created:%Y-%m-%d}-{report.kind}"
    return FileResponse(default_storage.open(report.path), as_attachment=True, filename=name)


def may_delete(viewer: Viewer, report: Report) -> bool:
    return viewer.teaches or report.user_id == viewer.user.pk


def delete_report(viewer: Viewer, report: Report) -> None:
    if not may_delete(viewer, report):
        raise PermissionDenied("Only the course's instructors can delete somebody else's report.")
    delete_reports([report])


def delete_reports(reports: Iterable[Report]) -> None:
    for report in reports:
        transaction.on_commit(partial(delete_folder, report.folder))
        report.delete()
