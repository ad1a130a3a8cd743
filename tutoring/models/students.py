"""Students and the sections that they sit in."""

import secrets

from django.db import models

from tutoring.models.courses import Course


def new_pseudonym() -> str:
    """Random, without look-alike characters, and never read as a number."""
    letters = "".join(secrets.choice("23456789ABCDEFGHJKMNPQRSTUVWXYZ") for _ in range(10))
    return f"P-{letters[:5]}-{letters[5:]}"


class Section(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="sections")
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_section")]

    def __str__(self) -> str:
        return self.name


class Student(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="students")
    code = models.TextField("ID", help_text="As it stands in the student column of your files.")
    name = models.TextField(blank=True)
    section = models.ForeignKey(Section, models.SET_NULL, null=True, blank=True, related_name="students")
    withdrawn = models.BooleanField(default=False)
    # None: not recorded. False: opted out of research, whatever the course requires.
    consent = models.BooleanField("research consent", null=True, blank=True)
    # Further roster columns. They filter pages for instructors and never enter an estimate.
    attributes = models.JSONField(default=dict, blank=True)
    pseudonym = models.CharField(max_length=20, default=new_pseudonym, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "code"], name="one_student"),
            models.UniqueConstraint(fields=["course", "pseudonym"], name="one_pseudonym"),
        ]

    def __str__(self) -> str:
        return self.name or self.code
