"""A full course in which everything that a researcher must not get bears a marker."""

import re
from dataclasses import fields, replace

from django.core.management.color import no_style
from django.db import connection
from django.db.models import CharField, Value
from django.db.models.functions import Concat

from analytics.simulation.classroom import simulate
from tests.support.courses import new_course, run_jobs
from tests.support.full_course import full_course
from tutoring.changes import data_changed
from tutoring.models import Dialog, Job, Student, Turn, Upload

# Every marker starts so. The rest of one can be searched for without the echo counting as a leak.
MARK = "zq"
FIRST_KEY = 864_213_000
MARKERS = {
    "name": "zqname",
    "id": "zqcode",
    "e-mail": "zqmail",
    "roster attribute": "zqattr",
    "small section": "zqsmall",
    "file name": "zqfile",
    "dialog text": "zqsaid",
    "session name": "zqsession",
    "job error": "zqerror",
    "primary key": rf"(?<![\w.]){FIRST_KEY // 1000}\d\d\d(?!\w)",
}
STUDENTS, SMALL, WITHHELD = 40, 4, 3


def code_of(number):
    return f"zqcode{number:02}x"


def marked_class():
    """IDs and names are marked at the source, so that they are in the uploaded files too."""
    classroom = simulate(students=STUDENTS, skills=6, answers_per_student=30, seed=1)
    codes = {student: code_of(number) for number, student in enumerate(classroom.roster.student)}
    frames = {field.name: getattr(classroom, field.name) for field in fields(classroom)}
    frames = {
        name: frame.assign(student=frame.student.map(codes)) for name, frame in frames.items() if "student" in frame
    }
    sections = ["Morning"] * 20 + ["Evening"] * (STUDENTS - 20 - SMALL) + ["zqsmall"] * SMALL
    names = [f"Zqname{number:02}x Lee" for number in range(STUDENTS)]
    return replace(classroom, **frames | {"roster": frames["roster"].assign(name=names, section=sections)})


def marked_course():
    """Reports exist from before some students lost their consent. Returns the course and a pattern for each secret."""
    _count_students_from(FIRST_KEY)
    course = full_course(marked_class())
    students = list(course.students.order_by("code"))
    for number, student in enumerate(students):
        student.attributes = {"email": f"zqmail{number:02}x@example.org", "zqattr": f"zqattr{number % 2}"}
        student.consent = {1: False, 2: None, 3: None}.get(number, True)
        student.save()
    course.requires_consent = True
    course.save(update_fields=["requires_consent"])
    append(Turn.objects.exclude(text=""), "text", " zqsaid")
    append(Dialog.objects.all(), "name", "zqsession")
    append(Upload.objects.all(), "name", "zqfile.csv")
    data_changed(course)
    run_jobs()
    course.jobs.create(kind="estimates", lane="data", state=Job.State.FAILED, error="Line 2: zqerror")
    withheld = "|".join(student.pseudonym for student in students if not student.consent)
    return course, MARKERS | {"student without consent": withheld}


def append(rows, field, text):
    rows.update(**{field: Concat(field, Value(text), output_field=CharField())})


def found(patterns, pages):
    """The documents that hold each secret."""
    texts = [(name, text.lower()) for page in pages for name, text in page.documents]
    places = {
        secret: [name for name, text in texts if re.search(pattern.lower(), text)]
        for secret, pattern in patterns.items()
    }
    return {secret: names[:5] for secret, names in places.items() if names}


def _count_students_from(key):
    course = new_course("Gone")
    course.students.create(pk=key, code="first")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Student]):
            cursor.execute(statement)
    course.delete()
