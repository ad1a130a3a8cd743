"""Adding, editing and deleting a section, student, skill or question."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tutoring.access import Viewer
from tutoring.records.forms import QuestionForm, RecordForm, SectionForm, SkillForm, StudentForm
from tutoring.records.rules import delete_record
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted, submit

FORMS: dict[str, type[RecordForm]] = {
    "student": StudentForm,
    "section": SectionForm,
    "skill": SkillForm,
    "question": QuestionForm,
}


def list_name(kind: str) -> str:
    return "records" if kind == "student" else f"{kind}-list"


def _record(viewer: Viewer, kind: str, pk: int | None) -> Any:
    model: Any = FORMS[kind]._meta.model
    return model(course=viewer.course) if pk is None else get_object_or_404(model, course=viewer.course, pk=pk)


@teacher_view
def edit(request: HttpRequest, viewer: Viewer, kind: str, pk: int | None = None) -> HttpResponse:
    record, back = _record(viewer, kind, pk), reverse(list_name(kind), args=[viewer.course.pk])
    title = f"New {kind}" if pk is None else str(record)
    stored_name = record.code if kind == "student" else record.name
    form = FORMS[kind](posted(request), instance=record)
    if submit(form, lambda: form.store(viewer.user)):
        messages.success(request, f"The {kind} is saved.")
        return redirect(back)
    units = viewer.course.skills.exclude(unit="").order_by("unit").values_list("unit", flat=True).distinct()
    context = {"title": title, "form": form, "back": back, "record": record, "stored_name": stored_name, "units": units}
    return page(request, f"records/{kind}.html", context)


@teacher_view
def delete(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    record = _record(viewer, kind, pk)
    if request.method == "POST":
        delete_record(viewer.user, record)
        messages.success(request, f"The {kind} is deleted.")
        return redirect(list_name(kind), viewer.course.pk)
    back = reverse(f"{kind}-edit", args=[viewer.course.pk, pk])
    return page(request, "records/delete.html", {"kind": kind, "record": record, "back": back, "dangerous": True})
