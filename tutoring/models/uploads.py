"""Uploads. Every answer belongs to the one that brought it."""

from django.db import models

from tutoring.models.accounts import User
from tutoring.models.courses import Course


class Upload(models.Model):
    class State(models.TextChoices):
        NEW = "new"
        DONE = "done"

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    kind = models.CharField(max_length=30, default="answers")
    state = models.CharField(max_length=20, choices=State, default=State.NEW)
