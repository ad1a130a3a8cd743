"""One student's data as a zip of CSV files."""

import io
import zipfile

from django.template.loader import render_to_string

from analytics.privacy.holdings import computed_tables, stored_tables
from tutoring import audit
from tutoring.answers.load import student_answers
from tutoring.formats.export import csv_bytes
from tutoring.models import Student, User


def export_student(user: User, student: Student) -> bytes:
    tables = {"answers.csv": student_answers(student)}
    tables |= {f"stored/{name}.csv": frame for name, frame in stored_tables(student).items()}
    tables |= {f"computed/{name}.csv": frame for name, frame in computed_tables(student).items()}
    tables = {name: frame for name, frame in tables.items() if len(frame)}
    contents = {"student": student, "files": [(name, len(frame)) for name, frame in tables.items()]}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", render_to_string("privacy/readme.txt", contents))
        for name, frame in tables.items():
            archive.writestr(name, csv_bytes(frame, for_excel=True))
    audit.record(user, "download", student.course, "All that is held on one student")
    return file.getvalue()
