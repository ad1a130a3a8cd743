"""Asking for a report through its page, and opening it."""

import io
import zipfile

import pandas as pd
import pypdf
from django.urls import reverse

from tests.support.courses import body, run_jobs


def ask(client, course, kind, **scope):
    response = client.post(reverse("reports", args=[course.pk]), {"kind": kind, **scope})
    assert response.status_code == 302
    return course.reports.latest("pk")


def fetch(client, report):
    return client.get(reverse("report", args=[report.course_id, report.pk]))


def made(client, course, kind, **scope):
    report = ask(client, course, kind, **scope)
    run_jobs("report")
    response = fetch(client, report)
    assert response.status_code == 200
    return body(response)


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def frame(data):
    return pd.read_csv(io.BytesIO(data), dtype={"student": str, "skill": str})
