"""The page that takes files and lists a course's uploads, and the templates that it offers."""

import pandas as pd
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from tutoring.access import Viewer
from tutoring.formats.errors import InputError
from tutoring.models import Upload
from tutoring.uploads import files, previews
from tutoring.uploads.kinds import KINDS
from tutoring.web.pages import page, teacher_view
from tutoring.web.tables import Column, Table

MOST_FILES = 20


@teacher_view
def uploads(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        return _receive(request, viewer)
    rows = [
        (str(upload), upload.get_absolute_url(), _holds(upload), upload.created, str(upload.user or ""), _state(upload))
        for upload in viewer.course.uploads.select_related("user").order_by("-pk")
    ]
    columns = [
        Column("file", "File", link=lambda row: row["address"]),
        Column("holds", "Holds"),
        Column("uploaded", "Uploaded", "time"),
        Column("by", "By"),
        Column("state", "State"),
    ]
    frame = pd.DataFrame(rows, columns=["file", "address", "holds", "uploaded", "by", "state"])
    table = Table("uploads", "Uploads", frame, columns, empty="Nothing has been uploaded yet.", per_page=20)
    return page(request, "uploads/list.html", {"table": table, "kinds": KINDS.values()})


def _receive(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sent, received = request.FILES.getlist("file"), []
    if not 0 < len(sent) <= MOST_FILES:
        messages.error(request, f"Choose a file, or up to {MOST_FILES} at once.")
        sent = []
    for file in sent:
        try:
            upload = files.receive(viewer.course, file.name or "", file, viewer.user)
        except InputError as error:
            messages.error(request, str(error))
            continue
        previews.start_reading(upload, viewer.user)
        received.append(upload)
    if len(received) > 1:
        messages.info(request, f"{len(received)} files have arrived. Check and import them one by one.")
    return redirect(received[0]) if received else redirect("uploads", viewer.course.pk)


def _holds(upload: Upload) -> str:
    counts = [f"{count['total']:,} {count['title'].lower()}" for count in upload.preview.get("counts", ())[:1]]
    return ": ".join([KINDS[upload.kind].title, *counts]) if upload.kind in KINDS else ""


def _state(upload: Upload) -> str:
    stuck = upload.state == Upload.State.WAITING and not previews.is_sound(upload)
    return "Needs your attention" if stuck else upload.get_state_display()


@teacher_view
def template(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404("No such kind of file.")
    disposition = content_disposition_header(True, f"{kind}-template.csv") or "attachment"
    return HttpResponse(KINDS[kind].template, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
