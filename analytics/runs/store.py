"""Finding and deleting runs."""

import hashlib
from collections.abc import Iterable
from functools import partial
from weakref import WeakKeyDictionary

from django.db import transaction

from analytics.models import Run
from tutoring.access import Viewer
from tutoring.models import Course
from tutoring.storage import delete_folder

NEWEST_FIRST = ("-data_version", "-pk")
_looked_up: WeakKeyDictionary[Viewer, dict[str, Run]] = WeakKeyDictionary()


def cohort_of(withheld: frozenset[int]) -> str:
    return hashlib.sha256(repr(sorted(withheld)).encode()).hexdigest() if withheld else ""


def latest_run(course: Course, kind: str, withheld: frozenset[int]) -> Run | None:
    return course.runs.filter(kind=kind, cohort=cohort_of(withheld)).order_by(*NEWEST_FIRST).first()


def run_for(viewer: Viewer, kind: str) -> Run | None:
    """The last finished run that this viewer may read.

    A researcher reads only runs made without the students who are withheld now, so not even an average holds them.
    """
    if viewer not in _looked_up:
        runs = viewer.course.runs.filter(cohort=cohort_of(viewer.withheld)).order_by(*NEWEST_FIRST)
        _looked_up[viewer] = {run.kind: run for run in reversed(runs)}
    return _looked_up[viewer].get(kind)


def filled_run(viewer: Viewer, kind: str) -> Run | None:
    """As `run_for`, but None too when the run found nothing to analyse."""
    run = run_for(viewer, kind)
    return run if run and run.tables else None


def delete_runs(runs: Iterable[Run]) -> None:
    for run in runs:
        transaction.on_commit(partial(delete_folder, run.folder))
        run.delete()
