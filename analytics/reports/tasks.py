"""The job that builds a report."""

import tempfile
from collections.abc import Callable
from functools import partial
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

from analytics.models.reports import Report
from analytics.reports.archives import write_xlsx, write_zip
from analytics.reports.bundle import Bundle
from analytics.reports.course_report import course_report
from analytics.reports.render import write_html, write_pdf
from analytics.reports.source import Source
from analytics.reports.student_pages import student_pages
from analytics.runs.execute import unless_erased
from analytics.runs.inputs import Inputs
from analytics.runs.store import cohort_of
from tutoring import jobs
from tutoring.access import Viewer
from tutoring.formats.errors import InputError
from tutoring.models import Job, User
from tutoring.storage import delete_folder, removed_on_failure

WRITERS: dict[str, Callable[[Source, IO[bytes]], None]] = {
    Report.Kind.COURSE_PDF: lambda source, file: write_pdf([[course_report(source)]], file),
    Report.Kind.COURSE_HTML: lambda source, file: write_html(course_report(source), file),
    Report.Kind.STUDENTS_PDF: lambda source, file: write_pdf(student_pages(source), file, one_page_each=True),
    Report.Kind.BUNDLE_XLSX: lambda source, file: write_xlsx(Bundle(source), file),
    Report.Kind.BUNDLE_ZIP: lambda source, file: write_zip(Bundle(source), file),
}


def build(job: Job) -> None:
    unbuilt = job.course.reports.filter(pk=job.arguments["report"], size=None)
    if not (report := unbuilt.first()):
        return
    viewer = Viewer(report.user or User(), job.course, teaches=report.named)
    inputs = Inputs(job.course, viewer.withheld, partial(jobs.report, job))
    with removed_on_failure(report.folder), tempfile.TemporaryFile() as file:
        WRITERS[report.kind](Source(report, viewer, inputs, job), file)
        delete_folder(report.folder)  # What an earlier try left.
        default_storage.save(report.path, File(file))
        with unless_erased(job):
            if not unbuilt.update(size=default_storage.size(report.path), cohort=cohort_of(inputs.withheld)):
                raise InputError("The report was deleted while it was being built.")


jobs.register("report", "Report", build)
