"""The work of an analysis job."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from analytics.models import Run
from analytics.runs.analysis import Analysis
from analytics.runs.inputs import Inputs, course_settings
from analytics.runs.store import NEWEST_FIRST, cohort_of, delete_runs
from tutoring import jobs
from tutoring.consent import withheld_students
from tutoring.formats.errors import InputError
from tutoring.models import Course, Job, Role
from tutoring.people import primary_keys
from tutoring.storage import removed_on_failure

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
        new_run(analysis, Inputs(course, cohort, partial(jobs.report, job)), job)
    if course.jobs.filter(kind="report", state=Job.State.RUNNING).exists():
        return  # It may be reading any of the older runs.
    runs = course.runs.filter(kind=analysis.kind).order_by(*NEWEST_FIRST)
    kept = [run.pk for cohort in cohorts for run in runs.filter(cohort=cohort_of(cohort))[:KEPT]]
    delete_runs(runs.exclude(pk__in=kept))


def new_run(analysis: Analysis, inputs: Inputs, job: Job) -> Run:
    course, result = inputs.course, analysis.compute(inputs)
    run = Run(
        course=course,
        kind=analysis.kind,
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
    with removed_on_failure(run.folder):
        for name, frame in result.tables.items():
            _write(f"{run.folder}/{name}.parquet", frame, result.stored_by.get(name))
        with unless_erased(job):
            run.save()
    return run


@contextmanager
def unless_erased(job: Job) -> Iterator[None]:
    """The transaction that keeps a job's result. A student who was erased while it ran would be in that result."""
    with transaction.atomic():
        if not Course.objects.select_for_update().filter(pk=job.course_id, erasures=job.course.erasures).first():
            raise InputError("A student was erased while this ran, so its result was thrown away.")
        jobs.report(job, 1)
        yield


def _write(path: str, frame: pd.DataFrame, by: str | None) -> None:
    if "student" in frame:
        frame = frame.assign(student=primary_keys(frame.student))
    repeating = [name for name in frame if frame[name].dtype.kind != "f"]
    table = pa.Table.from_pandas(frame, preserve_index=False)
    order = np.argsort(pd.factorize(frame[by], sort=True)[0], kind="stable") if by else np.arange(len(frame))
    with tempfile.TemporaryFile() as file:
        with pq.ParquetWriter(file, table.schema, use_dictionary=repeating) as writer:
            for start in range(0, max(len(order), 1), ROW_GROUP):
                writer.write_table(table.take(order[start : start + ROW_GROUP]))
        default_storage.save(path, File(file))
