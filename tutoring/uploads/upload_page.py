"""One upload's page: its preview, then its progress, then what it brought."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from tutoring.access import Viewer
from tutoring.models import Upload
from tutoring.tagging.rules import untagged
from tutoring.uploads import files, importing, previews, undoing
from tutoring.uploads.forms import ChoicesForm
from tutoring.uploads.kinds import KINDS
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted
from tutoring.web.tables import Column, Table

State = Upload.State


def _upload(viewer: Viewer, pk: int) -> Upload:
    return get_object_or_404(viewer.course.uploads.select_related("job"), pk=pk)


def _busy(upload: Upload) -> bool:
    return bool(upload.job and upload.job.pending)


@teacher_view
def upload(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    upload = _upload(viewer, pk)
    if request.POST.get("action") == "discard":
        importing.discard(upload)
        return redirect("uploads", viewer.course.pk)
    context = {"upload": upload, "preview": upload.preview, "kind": KINDS.get(upload.kind), "busy": _busy(upload)}
    if (skipped := files.skipped(upload)) is not None:
        columns = [Column("line", "Line", "count"), Column("reason", "Reason")]
        context["skipped"] = Table("skipped", "Skipped rows", skipped, columns, per_page=10)
        context["reasons"] = [(why, count) for why, count in skipped.reason.value_counts().items() if count]
    if upload.state != State.WAITING or _busy(upload):
        return redirect(upload) if request.method == "POST" else page(request, "uploads/upload.html", context)
    form = ChoicesForm(upload, posted(request))
    if not form.is_valid():
        return page(request, "uploads/preview.html", context | {"form": form, "fields": form.groups()})
    if form.has_changed() or not previews.is_sound(upload) or request.POST.get("action") != "import":
        form.apply()
        if previews.save(upload, State.WAITING, State.READING):
            previews.start_reading(upload, viewer.user)
        if request.POST.get("action") == "import":
            messages.info(request, "Nothing is imported yet. Check the preview with your changes first.")
    else:
        importing.confirm(upload, viewer.user)
        return redirect(f"{upload.get_absolute_url()}?go-on")
    return redirect(upload)


@teacher_view
def progress(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """What a busy page polls. With `go-on`, a finished import leads to the next step."""
    upload = _upload(viewer, pk)
    if _busy(upload):
        return render(request, "uploads/_progress.html", {"upload": upload})
    if upload.state != State.DONE or "go-on" not in request.GET:
        return HttpResponseClientRefresh()
    messages.success(request, f"“{upload}” is imported.")
    return HttpResponseClientRedirect(_next_step(upload))


def _next_step(upload: Upload) -> str:
    course = upload.course
    if waiting := course.uploads.filter(state__in=[State.READING, State.WAITING], user=upload.user, pk__gt=upload.pk):
        return min(waiting, key=lambda other: other.pk).get_absolute_url()
    nothing_tagged = upload.kind == "answers" and untagged(course).count() == course.questions.count()
    return reverse("tagging" if nothing_tagged else KINDS[upload.kind].then, args=[course.pk])


@teacher_view
def undo(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    upload = _upload(viewer, pk)
    if request.method == "POST":
        undoing.queue_undo(upload, viewer.user)
        return redirect(upload)
    context = {"upload": upload, "back": upload.get_absolute_url(), "dangerous": True, "submit": "Undo the upload"}
    return page(request, "uploads/undo.html", context)
