"""Courses, their settings and their members."""

import uuid

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from tutoring.models.accounts import Role, User

SHARE = [MinValueValidator(0), MaxValueValidator(1)]


class Course(models.Model):
    name = models.CharField(max_length=200)
    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    simulated = models.BooleanField(default=False, editable=False)
    # Nobody can enter the course any more, and a job is removing it.
    deleting = models.BooleanField(default=False, editable=False)

    method = models.CharField(max_length=30, blank=True)  # Empty for the default method.
    earlier = models.ManyToManyField(
        "self", through="EarlierLink", through_fields=("course", "earlier"), symmetrical=False, related_name="later"
    )
    # Courses that are no longer learned from, but that stored results may still draw on. Erasure follows these too.
    formerly = models.ManyToManyField("self", symmetrical=False, related_name="former_learners", editable=False)
    developing_from = models.FloatField(default=0.5, validators=SHARE)
    mastered_from = models.FloatField(default=0.8, validators=SHARE)
    smoothing = models.FloatField(default=0.5, validators=SHARE)
    requires_consent = models.BooleanField(default=False)

    # Counters, changed only by UPDATE: never save a whole Course that was read earlier.
    data_version = models.BigIntegerField(default=0, editable=False)
    erasures = models.IntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.pk])

    @property
    def folder(self) -> str:
        """Every stored file of the course lies below this folder of Django's file storage."""
        return f"courses/{self.key}"


class EarlierLink(models.Model):
    """One course learns from another, for as long as `named_by` or one of its instructors may teach that other."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="earlier_links")
    earlier = models.ForeignKey(Course, models.CASCADE, related_name="later_links")
    named_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "earlier"], name="one_earlier_link")]


class Membership(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=[(role, role.label) for role in (Role.INSTRUCTOR, Role.RESEARCHER)])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_membership")]
