"""Importing an upload: all of it, or none."""

from typing import Any

from django.core.files.base import ContentFile, File
from django.db import transaction

from tutoring import audit, jobs
from tutoring.changes import data_changed
from tutoring.formats.errors import Ambiguity, InputError
from tutoring.jobs.worker import Superseded
from tutoring.models import Course, Job, Upload, User
from tutoring.storage import delete_folder
from tutoring.uploads import files, previews
from tutoring.uploads.importer import Importer
from tutoring.uploads.kinds import KINDS
from tutoring.uploads.overlap import ATTEMPTS, SAME
from tutoring.uploads.undoing import remove

State = Upload.State


def import_file(
    course: Course, name: str, content: bytes, user: User | None = None, kind: str = "", **choices: Any
) -> Upload:
    """Import here and now, with no preview. Where other imports of the course may be running, use `queue_file`."""
    upload = _receive(course, name, content, user, kind, choices)
    previews.save(upload, State.READING, State.IMPORTING)
    try:
        _import(upload, None)
    except InputError:
        discard(upload)
        raise
    return upload


def queue_file(
    course: Course, name: str, content: bytes | File, user: User | None = None, kind: str = "", **choices: Any
) -> Upload:
    """Import in a job, with no preview. A file that cannot be used fails the job, and waits on its page."""
    upload = _receive(course, name, content, user, kind, choices)
    previews.save(upload, State.READING, State.WAITING)
    confirm(upload, user)
    return upload


@transaction.atomic
def confirm(upload: Upload, user: User | None) -> None:
    if previews.save(upload, State.WAITING, State.IMPORTING):
        upload.job = jobs.enqueue("import", upload.course, user, upload=upload.pk)
        upload.save(update_fields=["job"])


def discard(upload: Upload) -> bool:
    """Forget an upload if it has no rows in the course, and tell whether it had none."""
    idle = Upload.objects.filter(pk=upload.pk).exclude(state__in=[State.IMPORTING, State.DONE, State.UNDOING])
    if gone := bool(idle.delete()[0]):
        delete_folder(upload.folder)
    return gone


def run(job: Job) -> None:
    mine = job.course.uploads.filter(pk=job.arguments["upload"], job=job)
    mine.filter(state=State.WAITING).update(state=State.IMPORTING)
    if upload := mine.filter(state=State.IMPORTING).first():
        jobs.report(job, 0.05, "Reading the file")
        remove(upload)
        _import(upload, job)


def _receive(course: Course, name: str, content: bytes | File, user: User | None, kind: str, choices: Any) -> Upload:
    upload = files.receive(course, name, ContentFile(content) if isinstance(content, bytes) else content, user)
    upload.kind, upload.choices = kind, choices
    return upload


def _import(upload: Upload, job: Job | None) -> None:
    try:
        plan = previews.make_plan(upload)
        if plan.doubt:
            question = "Is it a fuller export of the same work, new attempts, or another quiz?"
            raise Ambiguity(f"{plan.doubt} {question}", "overlap", [SAME, ATTEMPTS])
        importer = Importer(upload, job)
        previews.save(upload, State.IMPORTING, State.IMPORTING)
        plan.store(importer)
        with importer.step(1):
            _complete(importer)
    except Superseded:
        raise
    except Exception:
        if job:
            jobs.report(job, 1, "Taking back what was stored")
        remove(upload)
        previews.save(upload, State.IMPORTING, State.WAITING)
        raise


def _complete(importer: Importer) -> None:
    upload, job = importer.upload, importer.job
    importer.apply()
    upload.preview = {name: upload.preview[name] for name in previews.LASTING}
    previews.save(upload, State.IMPORTING, State.DONE)
    counts = ", ".join(f"{count['title'].lower()} {count['total']:,}" for count in upload.preview["counts"])
    detail = f"{KINDS[upload.kind].title}, upload {upload.pk}: {counts}"
    audit.record(job.user if job else upload.user, "upload", upload.course, detail)
    data_changed(upload.course)
