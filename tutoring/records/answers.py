"""Finding answers quickly among millions, and the rules for typing one in."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from tutoring import audit
from tutoring.answers import single, store
from tutoring.answers.load import counted
from tutoring.formats.dates import YEARS
from tutoring.models import Answer, Course, Question, Student, Upload, User


def find_answers(course: Course, student: Student | None = None, question: Question | None = None) -> QuerySet[Answer]:
    """Those of a student or a question, newest first. Given neither, only the newest: no index sorts them all."""
    if student or question:
        rows = counted(course).order_by("-position")
        rows = rows.filter(student=student) if student else rows
        return rows.filter(question=question) if question else rows
    stored = Answer.objects.filter(upload__in=course.uploads.filter(state=Upload.State.DONE)).order_by("-pk")
    return counted(course, list(stored.values_list("pk", flat=True)[: store.NEWEST])).order_by("-position")


def save_answer(
    user: User, answer: Answer | None, student: Student, question: Question, score: float, time: datetime | None = None
) -> Answer:
    """Change `answer`, or add one if it is None."""
    if question.course_id != student.course_id or (answer and answer.student.course_id != student.course_id):
        raise ValidationError("The answer, its student and its question must be of one course.")
    if not 0 <= score <= 1:
        raise ValidationError({"score": "A score runs from 0 to 1."})
    if time and time.year not in YEARS:
        raise ValidationError({"time": f"The year must be from {YEARS[0]} to {YEARS[-1]}."})
    with transaction.atomic():
        if answer is None:
            saved = single.add_answer(student, question, score, time, user)
        else:
            saved = single.edit_answer(answer, student, question, score, time, user)
        audit.record(user, "answer changed" if answer else "answer added", student.course)
    return saved


@transaction.atomic
def delete_answer(user: User, answer: Answer) -> None:
    single.delete_answer(answer)
    audit.record(user, "answer deleted", answer.student.course)
