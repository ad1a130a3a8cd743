"""Answers that another program sends as they are given."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

import pandas as pd
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tutoring.answers.load import latest
from tutoring.answers.single import microseconds, todays_upload, versions
from tutoring.answers.store import lock, reserve_positions
from tutoring.changes import data_changed
from tutoring.formats.errors import InputError
from tutoring.formats.text import join_skills, student_id, tidy_name
from tutoring.models import Answer, Course, Upload, User
from tutoring.uploads.cast import Cast
from tutoring.uploads.importer import Importer


@dataclass(frozen=True)
class LiveAnswer:
    """A row of the plain answers file, with the question's whole name. Without a `time`, the answer was given now."""

    student: str
    question: str
    score: float
    skill: str = ""
    time: datetime | None = None
    client_id: str = ""
    assessment: str = ""
    sitting: str = ""
    name: str = ""
    section: str = ""
    seconds: float | None = None


@transaction.atomic
def store_live(course: Course, answers: Sequence[LiveAnswer], user: User | None = None) -> list[bool]:
    """Store all or none. Tells for each whether it was new: one whose `client_id` is known is passed over."""
    lock(course)
    seen = set(with_client_ids(course, [each.client_id for each in answers]).values_list("client_id", flat=True))
    fresh = []
    for answer in answers:
        fresh.append(not answer.client_id or answer.client_id not in seen)
        seen.add(answer.client_id)
    rows = [_tidy(answer) for answer, new in zip(answers, fresh, strict=True) if new]
    if not rows:
        return fresh
    upload = todays_upload(course, Upload.Source.LIVE, user)
    importer = Importer(upload)
    students, questions = Cast(course, pd.DataFrame(map(asdict, rows))).store(importer)
    importer.apply()
    first, now = reserve_positions(upload, len(rows)), timezone.now()
    Answer.objects.bulk_create(
        Answer(
            upload=upload,
            student_id=students[row.student],
            question_id=questions[row.question],
            position=first + number,
            time=microseconds(row.time or now),
            **{name: getattr(row, name) for name in ("score", "sitting", "seconds", "client_id")},
        )
        for number, row in enumerate(rows)
    )
    data_changed(course)
    return fresh


@transaction.atomic
def void_live(course: Course, client_ids: Collection[str]) -> int:
    """Take back the answers with these ids, and tell how many there were."""
    found = list(with_client_ids(course, client_ids).filter(deleted=False))
    for answer in found:
        versions(answer).update(deleted=True)
    if found:
        data_changed(course)
    return len(found)


def with_client_ids(course: Course, client_ids: Collection[str]) -> QuerySet[Answer]:
    # The index holds only the rows that have an id, and is used only by a query that says so.
    marked = Answer.objects.filter(client_id__gt="", client_id__in=client_ids)
    return latest(course).filter(pk__in=marked.values("pk"))


def _tidy(answer: LiveAnswer) -> LiveAnswer:
    """Names as a file's reader would spell them."""
    names: dict[str, Any] = {
        field: tidy_name(getattr(answer, field)) for field in ("assessment", "sitting", "name", "section")
    }
    student, question = student_id(answer.student), tidy_name(answer.question)
    if not student or not question or not 0 <= answer.score <= 1:
        raise InputError("An answer needs a student, a question and a score from 0 to 1.")
    names |= {
        "student": student,
        "question": question,
        "skill": join_skills(answer.skill),
    }
    return replace(answer, **names)
