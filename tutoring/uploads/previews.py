"""Reading an upload, and keeping what its page shows in `Upload.preview`."""

from dataclasses import asdict
from typing import Any

import pandas as pd
from django.core.files.storage import default_storage
from django.db import transaction

from tutoring import jobs
from tutoring.formats.containers import GZIP, ZIP
from tutoring.formats.errors import Ambiguity, InputError
from tutoring.models import Job, Upload, User
from tutoring.uploads import files
from tutoring.uploads.kinds import Plan
from tutoring.uploads.memory import first_plan, plan_with

ROWS_SHOWN, LONGEST_CELL = 8, 120
# Files up to these sizes are read while the user waits.
SMALL, SMALL_IF_PACKED = 2_000_000, 100_000
# What a finished upload keeps. None of it is about any one student.
LASTING = ("counts", "reading")


def start_reading(upload: Upload, user: User | None) -> None:
    """Make the preview, at once or in a job."""
    if _is_small(upload):
        Upload.objects.filter(pk=upload.pk).update(job=None)
        _read(upload)
        return
    with transaction.atomic():
        job = jobs.enqueue("preview", upload.course, user, upload=upload.pk)
        Upload.objects.filter(pk=upload.pk).update(job=job)


def read(job: Job) -> None:
    if upload := job.course.uploads.filter(pk=job.arguments["upload"], state=Upload.State.READING).first():
        jobs.report(job, 0.3, "Reading and checking every row")
        _read(upload)


def make_plan(upload: Upload) -> Plan:
    """Plan the import, and describe the plan or the error in the upload, which is not saved."""
    try:
        content = files.content(upload)
        again = upload.preview and upload.kind
        plan = plan_with(upload, content, upload.choices) if again else first_plan(upload, content)
    except InputError as error:
        asked = {"option": error.option, "offered": error.choices} if isinstance(error, Ambiguity) else {}
        reading = upload.preview.get("reading", {}) | error.found
        upload.preview = _kept(upload) | {"reading": reading, "error": str(error)} | asked
        raise
    upload.preview = _kept(upload) | {
        "counts": [asdict(count) | {"total": int(count.total), "new": _plain(count.new)} for count in plan.counts],
        "reading": plan.reading,
        "notes": list(plan.notes),
        "doubt": plan.doubt,
        "rows": _first_rows(plan.rows, upload.course.time_zone),
    }
    files.keep_skipped(upload, plan.skipped)
    return plan


def is_sound(upload: Upload) -> bool:
    """Whether its preview found no error and left no question open."""
    return not upload.preview.get("error") and not upload.preview.get("doubt")


def save(upload: Upload, was: str, state: str) -> bool:
    """Store the upload in its new state, unless it has been discarded or moved on meanwhile."""
    upload.state = state
    values = {name: getattr(upload, name) for name in ("state", "kind", "choices", "preview")}
    return bool(Upload.objects.filter(pk=upload.pk, state=was).update(**values))


def _read(upload: Upload) -> None:
    try:
        make_plan(upload)
    except InputError:
        files.keep_skipped(upload, None)
    save(upload, Upload.State.READING, Upload.State.WAITING)


def _is_small(upload: Upload) -> bool:
    if not files.is_kept(upload):
        return True
    with default_storage.open(files.original(upload)) as file:
        return file.size <= (SMALL_IF_PACKED if file.read(4).startswith((GZIP, ZIP)) else SMALL)


def _kept(upload: Upload, *more: str) -> dict[str, Any]:
    return {name: upload.preview[name] for name in ("repeated", "remembered", *more) if name in upload.preview}


def _plain(count: int | None) -> int | None:
    return None if count is None else int(count)


def _first_rows(rows: pd.DataFrame, time_zone: str) -> list[list[str]]:
    """The header and the first rows as text, without the columns that are empty there."""
    columns = []
    for name, cells in rows.head(ROWS_SHOWN).items():
        if isinstance(cells.dtype, pd.DatetimeTZDtype):
            cells = cells.dt.tz_convert(time_zone).dt.strftime("%d %b %Y, %H:%M")
        texts = [_text(cell, name == "score") for cell in cells.tolist()]
        if any(texts):
            columns.append([str(name), *texts])
    return [list(row) for row in zip(*columns, strict=True)]


def _text(cell: Any, is_share: bool) -> str:
    if pd.isna(cell) is True:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.0%}" if is_share and 0 <= cell <= 1 else f"{cell:g}"
    return str(cell).replace("~~", "; ")[:LONGEST_CELL]
