"""Reports that were asked for, and their files."""

import uuid

from django.db import models

from tutoring.models import Course, Job, Student, User


class Report(models.Model):
    class Kind(models.TextChoices):
        COURSE_PDF = "course.pdf", "Course report (PDF)"
        COURSE_HTML = "course.html", "Course report (web page)"
        STUDENTS_PDF = "students.pdf", "Student pages (PDF)"
        BUNDLE_XLSX = "bundle.xlsx", "Research bundle (Excel)"
        BUNDLE_ZIP = "bundle.zip", "Research bundle (zipped CSV)"

    course = models.ForeignKey(Course, models.CASCADE, related_name="reports")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    kind = models.CharField(max_length=20, choices=Kind)
    # Student pages are for one student, one section, or else the whole class.
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="+")
    section = models.TextField(blank=True)
    # What it holds decides who may fetch it: names or pseudonyms, the cohort as on a run, and other courses' answers.
    named = models.BooleanField()
    cohort = models.CharField(max_length=64, blank=True)
    earlier = models.JSONField(default=list)
    size = models.BigIntegerField(null=True)  # In bytes, once it is built.

    @property
    def folder(self) -> str:
        return f"{self.course.folder}/reports/{self.key}"

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.kind}"

    @property
    def state(self) -> str:
        return "ready" if self.size is not None else "building" if self.job and self.job.pending else "failed"
