"""What a page of results shows before, between and after runs."""

from dataclasses import replace

from django.core.files.storage import default_storage
from django.urls import reverse

from analytics.analyses import ANALYSES
from tests.support.courses import download, run_jobs
from tests.support.pages import text_of
from tutoring.changes import data_changed


def test_an_empty_course_says_what_to_do_next(instructor, researcher, course):
    url = reverse("map", args=[course.pk])
    assert "Upload a file" in text_of(instructor.get(url))
    assert "Upload a file" not in text_of(researcher.get(url))


def test_the_last_run_stays_while_newer_data_is_worked_in(instructor, estimated):
    url, status = reverse("skills", args=[estimated.pk]), reverse("run-status", args=[estimated.pk, "estimates"])
    shown, before = estimated.runs.get(kind="estimates").pk, download(instructor, url, "skills")
    estimated.questions.filter(pk__in=estimated.questions.order_by("pk")[:10]).update(excluded=True)
    data_changed(estimated)
    assert "Newer data is being worked in" in text_of(instructor.get(url))
    assert download(instructor, url, "skills").equals(before)
    run_jobs("estimates")
    assert "Newer results are ready" in text_of(instructor.get(status, {"run": shown}))
    assert "Newer" not in text_of(instructor.get(url))
    assert not download(instructor, url, "skills").equals(before)


def test_a_failed_retrain_is_told_and_loses_nothing(instructor, estimated, monkeypatch):
    url = reverse("skills", args=[estimated.pk])
    before = download(instructor, url, "skills")
    monkeypatch.setitem(ANALYSES, "estimates", replace(ANALYSES["estimates"], compute=lambda inputs: 1 / 0))
    data_changed(estimated)
    run_jobs("estimates", may_fail=True)
    assert "working it in failed" in text_of(instructor.get(url))
    assert download(instructor, url, "skills").equals(before)


def test_old_runs_and_their_files_are_removed(estimated, django_capture_on_commit_callbacks):
    first = estimated.runs.get(kind="estimates")
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(3):
            data_changed(estimated)
            run_jobs("estimates")
    assert estimated.runs.filter(kind="estimates").count() == 2
    assert not default_storage.exists(first.folder)
