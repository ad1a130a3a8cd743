"""Listing, adding, editing and deleting answers."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

import pandas as pd
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tutoring.access import Viewer
from tutoring.answers.load import counted
from tutoring.answers.single import EPOCH
from tutoring.answers.store import NEWEST
from tutoring.models import Course, Student
from tutoring.records.answer_forms import AnswerFilter, AnswerForm
from tutoring.records.answers import delete_answer, find_answers, save_answer
from tutoring.records.lists import edit_link
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted, submit
from tutoring.web.tables import Column, Table

# Any student or question can be typed; this many of each are also suggested.
SUGGESTED = 1500
FIELDS = {
    "pk": "pk",
    "student": "student__code",
    "name": "student__name",
    "question": "question__name",
    "score": "score",
    "time": "time",
}


def _suggestions(course: Course) -> dict[str, Any]:
    return {
        "students": course.students.order_by("code").values_list("code", "name")[:SUGGESTED],
        "questions": course.questions.order_by("name").values_list("name", flat=True)[:SUGGESTED],
    }


def _answers_of(student: Student) -> str:
    return f"{reverse('answer-list', args=[student.course_id])}?{urlencode({'student': student.code})}"


@teacher_view
def answers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AnswerFilter(request.GET, course=viewer.course)
    found = find_answers(viewer.course, **form.cleaned_data).values_list(*FIELDS.values()) if form.is_valid() else []
    rows = pd.DataFrame(list(found), columns=list(FIELDS), dtype=object)
    rows = rows.assign(time=pd.to_datetime(rows.time.astype("Int64"), unit="us", utc=True)).infer_objects()
    columns = [
        Column("student", "ID"),
        Column("name", "Name"),
        Column("question", "Question", link=edit_link(viewer, "answer")),
        Column("score", "Score", "percent"),
        Column("time", "Time", "time"),
    ]
    filtered = bool(form.errors) or any(form.cleaned_data.values())
    empty = "No answers match." if filtered else "No answers yet. Upload a file of them, or add one by hand."
    context = {"table": Table("answers", "Answers", rows, columns, empty), "kind": "answer", "add": "answer-add"}
    context |= {"form": form, "filtered": filtered, "newest": NEWEST}
    return page(request, "records/answers.html", context | _suggestions(viewer.course))


@teacher_view
def edit(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    course = viewer.course
    answer = None if pk is None else get_object_or_404(counted(course), pk=pk)
    initial: dict[str, Any] = {name: request.GET.get(name) for name in ("student", "question")}
    if answer:
        time = None if answer.time is None else EPOCH + timedelta(microseconds=answer.time)
        initial = {
            "student": answer.student.code,
            "question": answer.question.name,
            "score": answer.score,
            "time": time,
        }
    form = AnswerForm(posted(request), initial=initial, course=course)
    if saved := submit(form, lambda: save_answer(viewer.user, answer, **form.cleaned_data)):
        messages.success(request, "The answer is saved.")
        return redirect(_answers_of(saved.student))
    context = {
        "title": f"Answer by {answer.student}" if answer else "New answer",
        "back": _answers_of(answer.student) if answer else reverse("answer-list", args=[course.pk]),
    }
    return page(request, "records/answer.html", context | {"form": form, "record": answer} | _suggestions(course))


@teacher_view
def delete(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    answer = get_object_or_404(counted(viewer.course), pk=pk)
    if request.method == "POST":
        delete_answer(viewer.user, answer)
        messages.success(request, "The answer is deleted.")
        return redirect(_answers_of(answer.student))
    back = reverse("answer-edit", args=[viewer.course.pk, pk])
    return page(request, "records/delete.html", {"kind": "answer", "record": answer, "back": back, "dangerous": True})
