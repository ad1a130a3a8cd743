"""The work of an analysis job."""

import json
import tempfile
from functools import partial

import pandas as pd
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from analytics.models import Run
from analytics.runs.analysis import Analysis, Result
from analytics.runs.inputs import Inputs, course_settings
from analytics.runs.store import cohort_of, delete_runs
from tutoring import jobs
from tutoring.consent import withheld_students
from tutoring.models import Course, Job, Role
from tutoring.storage import delete_folder

# The run before the last stays, for the pages that are being drawn from it.
KEPT = 2
# Tables are filtered group by group, so one student's rows can be read without the rest.
ROW_GROUP = 30_000


def execute(analysis: Analysis, job: Job) -> None:
    """Run the analysis for instructors, and again for researchers if some students are withheld from them."""
    course = job.course
    cohorts = [frozenset[int]()]
    researchers = course.memberships.filter(Q(role=Role.RESEARCHER) | Q(user__role=Role.RESEARCHER))
    if (withheld := withheld_students(course)) and researchers.exists():
        cohorts.append(withheld)
    for cohort in cohorts:
        inputs = Inputs(course, cohort, partial(jobs.report, job))
        _save(job, analysis.kind, inputs, analysis.compute(inputs))
    runs = course.runs.filter(kind=analysis.kind).order_by("-pk")
    kept = [run.pk for cohort in cohorts for run in runs.filter(cohort=cohort_of(cohort))[:KEPT]]
    delete_runs(runs.exclude(pk__in=kept))


def _save(job: Job, kind: str, inputs: Inputs, result: Result) -> None:
    course = inputs.course
    run = Run(
        course=course,
        kind=kind,
        cohort=cohort_of(inputs.withheld),
        data_version=course.data_version,
        version=settings.VERSION,
        settings=course_settings(course),
        seed=inputs.seed,
        tables=list(result.tables),
        # Through JSON, so that NumPy's numbers become plain ones and NaN becomes null.
        summary=json.loads(
            json.dumps(result.summary, default=lambda value: value.tolist()), parse_constant=lambda _: None
        ),
    )
    stored = False
    try:
        for name, frame in result.tables.items():
            _write(f"{run.folder}/{name}.parquet", frame)
        with transaction.atomic():
            # A student erased meanwhile is in these tables. The erasure has queued a fresh run.
            if Course.objects.select_for_update().filter(pk=course.pk, erasures=course.erasures).first():
                jobs.report(job, 1)
                run.save()
                stored = True
    finally:
        if not stored:
            delete_folder(run.folder)


def _write(path: str, frame: pd.DataFrame) -> None:
    if "student" in frame:
        students = frame.student.astype("category").cat
        frame = frame.assign(student=students.categories.to_numpy().astype("int64")[students.codes])
    repeating = [name for name in frame if frame[name].dtype.kind != "f"]
    with tempfile.TemporaryFile() as file:
        frame.to_parquet(file, index=False, row_group_size=ROW_GROUP, use_dictionary=repeating)
        default_storage.save(path, File(file))
