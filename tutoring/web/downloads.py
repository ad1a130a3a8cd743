"""Sending a table as a file."""

import pandas as pd
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from tutoring import audit
from tutoring.formats.export import csv_chunks


def csv_download(request: HttpRequest, frame: pd.DataFrame, name: str) -> StreamingHttpResponse:
    viewer = getattr(request, "viewer", None)
    audit.record(request.user, "download", viewer and viewer.course, f"Table {name}")  # type: ignore[arg-type]
    response = StreamingHttpResponse(csv_chunks(frame, for_excel=True), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or "attachment"
    return response
