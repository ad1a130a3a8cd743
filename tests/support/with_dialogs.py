"""Dialogs, tests and a grade."""

from analytics.demo import import_dialogs
from tutoring.models import ReplyGrade, Turn


def add(course, classroom):
    import_dialogs(course, classroom)
    reply = first_reply(course)
    ReplyGrade.objects.create(dialog=reply.dialog, position=reply.position, text=reply.text, value=0.5)


def first_reply(course):
    return Turn.objects.filter(upload__course=course, speaker="student", kind="").order_by("pk").first()
