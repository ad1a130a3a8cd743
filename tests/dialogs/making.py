"""Small dialog files, and putting them into a course."""

from django.urls import reverse

from analytics.runs.store import latest_run
from tests.support.courses import run_jobs
from tutoring.models import Dialog
from tutoring.uploads.importing import import_file
from tutoring.uploads.undoing import queue_undo

HEADER = "session,student,skill,speaker,kind,text,expected,time\n"
GOOD = "The bulb is in a closed path. The battery drives a current."


def talk(*replies, session="1", student="ann", skill="Circuits", time=""):
    """A question, then the replies with a hint between them."""
    start = f"{session},{student},{skill}"
    lines = [f"{start},student,,{reply},,{time}\n" for reply in replies]
    hint = f"{start},Tutor,hint,Follow the wire.,,{time}\n"
    return f"{start},Tutor,question,Why does it light?,{GOOD},{time}\n" + hint.join(lines)


def upload(course, *talks):
    return import_file(course, "talks.csv", (HEADER + "".join(talks)).encode(), kind="turns")


def undo(done):
    queue_undo(done, None)
    run_jobs("undo")


def scored(course, table="sessions"):
    run_jobs("estimates")
    return latest_run(course, "dialogs", frozenset()).table(table)


def address(course, name, *arguments):
    return reverse(name, args=[course.pk, *arguments])


def dialog_of(code):
    return Dialog.objects.get(student__code=code).pk
