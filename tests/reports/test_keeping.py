"""Who may fetch a report, and for how long."""

from django.core.files.storage import default_storage
from django.db.models import F
from django.urls import reverse

from analytics.reports import tasks
from tests.reports.making import ask, fetch
from tests.support.courses import run_jobs
from tests.support.pages import text_of
from tutoring.models import AuditEntry, Course


def test_a_report_with_names_is_never_a_researchers(instructor, researcher, estimated):
    named, hidden = (ask(client, estimated, "course.html") for client in (instructor, researcher))
    assert fetch(instructor, named).status_code == 404
    run_jobs("report")
    assert [fetch(researcher, report).status_code for report in (named, hidden)] == [404, 200]
    assert fetch(instructor, named)["Content-Disposition"].startswith("attachment")
    assert AuditEntry.objects.filter(action="download").count() == 2


def test_a_researcher_loses_a_report_when_one_of_its_students_opts_out(researcher, estimated):
    report = ask(researcher, estimated, "course.html")
    run_jobs("report")
    estimated.students.filter(pk=estimated.students.first().pk).update(consent=False)
    assert fetch(researcher, report).status_code == 404


def test_asking_twice_queues_once(instructor, estimated):
    assert ask(instructor, estimated, "bundle.zip") == ask(instructor, estimated, "bundle.zip")


def test_a_request_that_makes_no_sense_says_so(researcher, estimated):
    url = reverse("reports", args=[estimated.pk])
    assert "no such section" in text_of(researcher.post(url, {"kind": "students.pdf", "section": "Nowhere"}))
    assert "valid choice" in text_of(researcher.post(url, {"kind": "../x"}))
    assert researcher.post(url, {"kind": "students.pdf", "student": estimated.students.first().pk}).status_code == 404
    assert not estimated.reports.exists()


def test_deleting_removes_the_file(instructor, estimated, django_capture_on_commit_callbacks):
    report = ask(instructor, estimated, "course.html")
    run_jobs("report")
    assert default_storage.exists(report.path)
    with django_capture_on_commit_callbacks(execute=True):
        instructor.post(reverse("report-delete", args=[estimated.pk, report.pk]))
    assert not default_storage.exists(report.folder)


def test_a_report_that_was_being_built_during_an_erasure_is_thrown_away(instructor, estimated, monkeypatch):
    def write_during_an_erasure(source, file):
        file.write(b"a name")
        Course.objects.update(erasures=F("erasures") + 1)

    monkeypatch.setitem(tasks.WRITERS, "course.html", write_during_an_erasure)
    report = ask(instructor, estimated, "course.html")
    run_jobs("report", may_fail=True)
    assert fetch(instructor, report).status_code == 404
    assert not default_storage.exists(report.folder)
