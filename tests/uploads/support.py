"""Small files, and the course's answers in a form that is easy to compare."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.support.courses import run_jobs
from tutoring.answers.load import counted
from tutoring.uploads.importing import import_file
from tutoring.uploads.undoing import queue_undo

PLAIN, TIMED = "student,question,skill,score", "student,question,skill,score,time"


def csv(*lines):
    return "\n".join(lines).encode() + b"\n"


def put(course, *lines, name="file.csv", **choices):
    return import_file(course, name, csv(*lines), **choices)


def undo(upload):
    queue_undo(upload, None)
    run_jobs("undo")


def held(course):
    return list(counted(course).order_by("position").values_list("student__code", "question__name", "score"))


def tags(course):
    return {each.name: sorted(skill.name for skill in each.skills.all()) for each in course.questions.all()}


def drop(client, course, content, name="file.csv"):
    """Send a file to the upload page, and return its upload once it has been read."""
    response = client.post(reverse("uploads", args=[course.pk]), {"file": SimpleUploadedFile(name, content)})
    assert response.status_code == 302
    run_jobs("preview")
    return course.uploads.latest("pk")


def send(client, upload, action="import", **changes):
    """Submit the upload's form as a browser would, with these changes. Returns the page that follows."""
    form = client.get(upload.get_absolute_url()).context["form"]
    values = {field.html_name: field.value() for field in form if field.value() is not None}
    values = {name: value for name, value in (values | changes).items() if value is not False}
    response = client.post(upload.get_absolute_url(), values | {"action": action})
    run_jobs("preview", "import")
    upload.refresh_from_db()
    return response if response.status_code == 200 else client.get(response.url)
