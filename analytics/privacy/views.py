"""Exporting and erasing a student."""

import io

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from analytics.privacy.erasure import request_erasure
from analytics.privacy.export import export_student
from tutoring.access import Viewer
from tutoring.courses.earlier import learners_of
from tutoring.web.pages import page, teacher_view


@teacher_view
def export(request: HttpRequest, viewer: Viewer, pk: int) -> FileResponse:
    data = export_student(viewer.user, get_object_or_404(viewer.course.students, pk=pk))
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=f"student-{pk}.zip")


@teacher_view
def erase(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    student = get_object_or_404(viewer.course.students, pk=pk)
    if request.method == "POST":
        request_erasure(viewer.user, student)
        messages.success(request, "The student is being erased. The results are then computed again without them.")
        return redirect("records", viewer.course.pk)
    context = {
        "student": student,
        "learners": len(learners_of(viewer.course)),
        "dangerous": True,
        "back": reverse("student-edit", args=[viewer.course.pk, pk]),
    }
    return page(request, "privacy/erase.html", context)
