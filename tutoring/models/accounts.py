"""Accounts, and the log of what they did."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class Role(models.TextChoices):
    ADMIN = "admin"
    INSTRUCTOR = "instructor"
    RESEARCHER = "researcher"


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=200, blank=True)
    role = models.CharField(max_length=20, choices=Role, default=Role.INSTRUCTOR)
    is_active = models.BooleanField("may sign in", default=True)

    USERNAME_FIELD = "username"
    objects = BaseUserManager["User"]()

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN


class AuditEntry(models.Model):
    """Account and course are copied as text, so that an entry outlives both. No entry names a student."""

    time = models.DateTimeField(auto_now_add=True)
    account = models.CharField(max_length=150)
    action = models.CharField(max_length=40)
    course = models.CharField(max_length=220, blank=True)
    detail = models.TextField(blank=True)
