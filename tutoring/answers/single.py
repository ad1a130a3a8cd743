"""Answers that are added, changed and deleted by hand."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from tutoring.answers.store import lock, reserve_positions
from tutoring.changes import data_changed
from tutoring.models import Answer, Course, Question, Student, Upload, User

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def microseconds(time: datetime | None) -> int | None:
    return None if time is None else (time - EPOCH) // timedelta(microseconds=1)


def todays_upload(course: Course, source: str, user: User | None, kind: str = "answers") -> Upload:
    """Answers that come in no file are gathered by day and sender, and can be undone so. Call in a transaction."""
    lock(course)
    midnight = datetime.now(ZoneInfo(course.time_zone)).replace(hour=0, minute=0, second=0, microsecond=0)
    fields = {"source": source, "user": user, "kind": kind, "state": Upload.State.DONE}
    return course.uploads.filter(**fields, created__gte=midnight).first() or course.uploads.create(**fields)


@transaction.atomic
def add_answer(
    student: Student, question: Question, score: float, time: datetime | None = None, user: User | None = None
) -> Answer:
    upload = todays_upload(student.course, Upload.Source.TYPED, user)
    data_changed(student.course)
    return upload.answers.create(
        student=student, question=question, score=score, time=microseconds(time), position=reserve_positions(upload, 1)
    )


@transaction.atomic
def edit_answer(
    answer: Answer, student: Student, question: Question, score: float, time: datetime | None, user: User | None = None
) -> Answer:
    """A new score stands until a file regrades the answer. Any other change makes it another answer."""
    stored = Answer.objects.get(pk=answer.pk)
    # A form shows whole seconds, so a time that is the same to the second was not changed.
    seconds = [None if each is None else each // 1_000_000 for each in (stored.time, microseconds(time))]
    if (stored.student_id, stored.question_id, seconds[0]) != (student.pk, question.pk, seconds[1]):
        delete_answer(stored)
        return add_answer(student, question, score, time, user)
    Answer.objects.filter(pk=answer.pk).update(uploaded_score=Coalesce("uploaded_score", "score"), score=score)
    data_changed(student.course)
    return Answer.objects.get(pk=answer.pk)


@transaction.atomic
def delete_answer(answer: Answer) -> None:
    """It stays deleted when a later file holds it again."""
    versions(answer).update(deleted=True)
    data_changed(answer.student.course)


def versions(answer: Answer) -> QuerySet[Answer]:
    return Answer.objects.filter(student=answer.student_id, question=answer.question_id, position=answer.position)
