"""A file that waits on its preview."""

from django.core.files.base import ContentFile

from tutoring.uploads import files, previews

QUIZ = b"student,Q1 (2 pts),Q2 (2 pts)\nsim001,1,-\nsim002,2,0\nAverage,1.5,0\n"


def add(course, classroom):
    previews.start_reading(files.receive(course, "Quiz 9.csv", ContentFile(QUIZ), None), None)
