"""The pages that add, edit and delete materials and their uses."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from tutoring.access import Viewer
from tutoring.materials import editing
from tutoring.materials.forms import MaterialForm, UseForm
from tutoring.models.materials import Material
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted, submit


@teacher_view
def edit_material(request: HttpRequest, viewer: Viewer, material: int | None = None) -> HttpResponse:
    course = viewer.course
    stored = get_object_or_404(course.materials, pk=material) if material else Material(course=course)
    initial = {} if material else {"skills": request.GET.getlist("skill")}
    form = MaterialForm(posted(request), instance=stored, initial=initial)
    if submit(form, lambda: editing.save_material(stored, form.cleaned_data["skills"])):
        messages.success(request, "The material is saved.")
        return redirect("material", course.pk, stored.pk)
    title = "Edit the material" if material else "Add a material"
    return page(request, "form.html", {"title": title, "form": form, "back": reverse("materials", args=[course.pk])})


@teacher_view
def delete_material(request: HttpRequest, viewer: Viewer, material: int) -> HttpResponse:
    stored = get_object_or_404(viewer.course.materials, pk=material)
    if request.method == "POST":
        editing.delete_material(stored)
        messages.success(request, "The material is deleted.")
        return redirect("materials", viewer.course.pk)
    context = {
        "title": f"Delete “{stored.title}”?",
        "lede": "The record of who used it goes too. This cannot be undone.",
        "form": "",
        "submit": "Delete",
        "dangerous": True,
        "back": reverse("material", args=[viewer.course.pk, material]),
    }
    return page(request, "form.html", context)


@teacher_view
def edit_use(request: HttpRequest, viewer: Viewer, material: int, use: int | None = None) -> HttpResponse:
    stored = get_object_or_404(viewer.course.materials, pk=material)
    old = get_object_or_404(stored.uses, pk=use) if use else None
    initial = {"student": viewer.people.label[old.student_id], "time": old.time} if old else {"time": timezone.now()}
    form = UseForm(viewer, posted(request), initial=initial)
    back = reverse("material", args=[viewer.course.pk, material])
    if submit(form, lambda: editing.save_use(stored, **form.cleaned_data, replacing=old)):
        messages.success(request, "The use is saved.")
        return redirect(back)
    context = {"title": "Edit the use" if use else "Record a use", "lede": stored.title, "form": form, "back": back}
    return page(request, "materials/use.html", context | {"students": viewer.people.label.tolist()})


@teacher_view
@require_POST
def delete_use(request: HttpRequest, viewer: Viewer, material: int, use: int) -> HttpResponse:
    editing.delete_use(get_object_or_404(get_object_or_404(viewer.course.materials, pk=material).uses, pk=use))
    messages.success(request, "The use is deleted.")
    return redirect("material", viewer.course.pk, material)
