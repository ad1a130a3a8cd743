"""Dialogs, tests and a grade."""

from analytics.simulation.dialogs import simulate_dialogs
from tutoring.formats.export import csv_bytes
from tutoring.models import ReplyGrade, Turn
from tutoring.uploads.importing import import_file


def add(course, classroom):
    dialogs = simulate_dialogs(classroom)
    import_file(course, "turns.csv", csv_bytes(dialogs.turns), kind="turns")
    import_file(course, "tests.csv", csv_bytes(dialogs.tests), kind="tests")
    reply = first_reply(course)
    ReplyGrade.objects.create(dialog=reply.dialog, position=reply.position, text=reply.text, value=0.5)


def first_reply(course):
    return Turn.objects.filter(upload__course=course, speaker="student", kind="").order_by("pk").first()
