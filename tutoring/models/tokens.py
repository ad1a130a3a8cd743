"""Personal tokens for the API."""

from django.db import models

from tutoring.models.accounts import User


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    # Of the secret, which is never stored. It is long and random, so a fast hash is enough.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True, editable=False)
