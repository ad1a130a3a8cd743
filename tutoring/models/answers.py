"""Answers: the one table that grows to millions of rows."""

from django.db import models

from tutoring.models.curriculum import Question
from tutoring.models.students import Student
from tutoring.models.uploads import Upload


class Answer(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="answers")
    student = models.ForeignKey(Student, models.CASCADE, related_name="answers")
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    score = models.FloatField()
    # Microseconds since 1970 in UTC. Integers read back several times faster than datetimes.
    time = models.BigIntegerField(null=True)
    sitting = models.TextField(blank=True)
