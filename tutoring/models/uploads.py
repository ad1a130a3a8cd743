"""Uploads, and what each did to the course's students, questions and skills."""

from django.db import models
from django.urls import reverse

from tutoring.models.accounts import User
from tutoring.models.courses import Course
from tutoring.models.curriculum import Question, Skill
from tutoring.models.jobs import Job
from tutoring.models.students import Student


class Upload(models.Model):
    """A file, or one day's typed or live answers. Rows that point at it count only while it is `DONE`."""

    class State(models.TextChoices):
        READING = "reading", "Being read"
        WAITING = "waiting", "Not imported yet"
        IMPORTING = "importing", "Being imported"
        DONE = "done", "Imported"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone", "Undone"

    class Source(models.TextChoices):
        FILE = "file"
        TYPED = "typed", "Typed in"
        LIVE = "live", "Sent to the API"

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    source = models.CharField(max_length=10, choices=Source, default=Source.FILE)
    kind = models.CharField(max_length=30, default="answers")
    state = models.CharField(max_length=20, choices=State, default=State.READING)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    name = models.TextField(blank=True)
    digest = models.CharField(max_length=64, blank=True)
    # The user's corrections: fields of `formats.options.Options`, and `overlap`.
    choices = models.JSONField(default=dict)
    # How the file was understood, or why it was not: see `uploads.previews`.
    preview = models.JSONField(default=dict)
    # No answer of this upload has a later `position`.
    last_position = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name or (f"Upload {self.pk}" if self.source == self.Source.FILE else self.get_source_display())

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.course_id, self.pk])

    @property
    def folder(self) -> str:
        return f"{self.course.folder}/uploads/{self.pk}"


class About(models.Model):
    """A row about one student, question or skill."""

    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="+")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")
    skill = models.ForeignKey(Skill, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True


class Mention(About):
    """An upload names this student, question or skill. Undoing it takes back what it `created` and set."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="mentions")
    created = models.BooleanField(default=False)
    # By field: the value before, and the upload's.
    changes = models.JSONField(default=dict)


class OldName(About):
    """A name from before a merge or a renaming, which files may still use."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="old_names")
    name = models.TextField()
