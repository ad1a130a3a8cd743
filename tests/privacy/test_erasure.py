"""Export and erasure reach all that is held on a student."""

import io
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import models
from django.urls import reverse

from analytics.analyses import ANALYSES
from analytics.privacy import erasure
from analytics.privacy.holdings import dependants, table_name
from analytics.runs.execute import execute
from tests.privacy.documents import documents
from tests.privacy.planted import code_of, marked_course
from tests.support.courses import account, body, download, new_course, run_jobs, signed_in
from tutoring import jobs
from tutoring.answers.load import answers_frame
from tutoring.courses.earlier import set_earlier
from tutoring.formats.errors import InputError
from tutoring.models import AuditEntry, Course, Student, Upload


def erase(student):
    signed_in("instructor").post(reverse("student-erase", args=[student.course_id, student.pk]))


def files_of(course):
    return {path for path in Path(settings.MEDIA_ROOT, course.folder).rglob("*") if path.is_file()}


def traces(course, *words):
    """The tables and stored files that hold one of these words."""
    held = {model.__name__: str(list(model._base_manager.values_list())) for model in apps.get_models(True)}
    for path in files_of(course):
        data = path.read_bytes()
        texts = [pd.read_parquet(path).to_csv()] if data.startswith(b"PAR1") else dict(documents(data)).values()
        held[str(path)] = "\n".join([path.name, *texts])
    return sorted(place for place, text in held.items() if any(word.lower() in text.lower() for word in words))


def test_every_row_that_leads_to_a_student_goes_with_them():
    assert [
        (model, lookup)
        for model, lookup in dependants()
        if model._meta.get_field(lookup.split("__")[0]).remote_field.on_delete is not models.CASCADE
    ] == []


def test_erasure_knows_every_model_with_files_and_every_column_named_for_a_student():
    """If this fails for a new model, teach `analytics/privacy` to reach it."""
    ours = [model for app in ("tutoring", "analytics") for model in apps.get_app_config(app).get_models()]
    reached = {Student, *(model for model, _ in dependants())}
    results = {rel.related_model for rel in Course._meta.related_objects if rel.get_accessor_name() in erasure.RESULTS}
    for model in set(ours) - reached - results - {Course, Upload}:
        fields = model._meta.concrete_fields
        assert not hasattr(model, "folder"), model
        assert [f for f in fields if isinstance(f, models.FileField) or "student" in f.name] == []


def test_export_holds_all_of_one_student_and_erasure_leaves_nothing(db):
    course, _ = marked_course()
    student = course.students.get(code=code_of(0))
    answers = answers_frame(course)
    own = answers.student == str(student.pk)

    data = body(signed_in("instructor").get(reverse("student-export", args=[course.pk, student.pk])))
    archive = zipfile.ZipFile(io.BytesIO(data))
    for model, lookup in dependants():
        if count := model.objects.filter(**{lookup: student}).count():
            assert len(pd.read_csv(archive.open(f"stored/{table_name(model)}.csv"))) == count
    stored = pd.read_csv(archive.open("answers.csv"), parse_dates=["time"])
    assert set(stored[["question", "score", "time"]].itertuples(index=False)) >= set(
        answers.loc[own, ["question", "score", "time"]].itertuples(index=False)
    )
    assert len(pd.read_csv(archive.open("computed/estimates-estimates.csv"))) == course.skills.count()
    assert not any("by_skill" in name for name in archive.namelist())
    text = "".join(text for _, text in documents(data))
    assert "zqmail00x" in text
    assert not any(other.code in text or other.name in text for other in course.students.exclude(pk=student.pk))

    words = [student.code, student.name, "zqmail00x", student.pseudonym, str(student.pk)]
    course.jobs.filter(state="failed").update(error=f"Line 2: {student.code}")
    assert {"Student", "Job"} < set(traces(course, *words))
    erase(student)
    run_jobs()
    assert traces(course, *words) == []
    pd.testing.assert_frame_equal(answers_frame(course).astype(str), answers[~own].reset_index(drop=True).astype(str))
    assert course.runs.filter(kind="estimates").exists()
    assert AuditEntry.objects.filter(action="erasure", account="instructor").count() == 1


def test_researchers_lose_the_student_before_the_job_runs(estimated, instructor, researcher):
    student = estimated.students.first()
    erase(student)
    assert student.pseudonym not in researcher.get(reverse("students", args=[estimated.pk])).text
    rows = download(instructor, reverse("records", args=[estimated.pk]), "students")
    assert rows.student[rows.status == "Being erased"].tolist() == [student.code]


@pytest.mark.parametrize("still_linked", [True, False])
def test_courses_that_learned_from_the_student_are_retrained(estimated, still_linked):
    later = new_course("Later")
    later.students.create(code="new")
    set_earlier(account("instructor"), later, [estimated])
    run_jobs("estimates")
    if not still_linked:
        set_earlier(account("instructor"), later, [])
    before = files_of(later)
    erase(estimated.students.first())
    run_jobs()
    assert before
    assert not before & files_of(later)
    assert bool(later.runs.filter(kind="estimates").latest("pk").tables) == still_linked


def test_a_run_that_began_before_the_erasure_is_not_stored(estimated):
    job = estimated.jobs.filter(kind="accuracy").get()
    job = jobs.worker.claim(job.pk)
    erase(estimated.students.first())
    run_jobs("erase")
    with pytest.raises(InputError, match="erased while this ran"):
        execute(ANALYSES["estimates"], job)
    assert not estimated.runs.exists()
    assert not any("runs" in path.parts for path in files_of(estimated))


def test_an_interrupted_erasure_still_deletes_every_file(estimated, monkeypatch):
    default_storage.save(f"{estimated.folder}/runs/unfinished/estimates.parquet", ContentFile(b"left by a dead worker"))
    default_storage.save(f"{estimated.folder}/reports/old.pdf", ContentFile(b"a report"))
    before = {path for path in files_of(estimated) if {"runs", "reports"} & set(path.parts)}
    erase(estimated.students.first())
    with monkeypatch.context() as patch:
        patch.setattr(erasure, "delete_folder", lambda folder: 1 / 0)
        run_jobs("erase", may_fail=True)
    jobs.retry(estimated.jobs.get(kind="erase", state="failed"))
    run_jobs("erase")
    assert not before & files_of(estimated)
    assert estimated.students.count() == 24
