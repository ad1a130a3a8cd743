"""Making, checking and revoking personal tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tutoring import audit
from tutoring.models import Token, User

# Use is noted no more often than this, so that reading does not write.
NOTED_EVERY = timedelta(hours=1)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """The secret, which cannot be shown again."""
    secret = f"kenmap_{secrets.token_urlsafe(32)}"
    token = user.tokens.create(name=name, digest=_digest(secret))
    audit.record(user, "token created", detail=f"#{token.pk}")
    return secret


@transaction.atomic
def revoke_token(token: Token) -> None:
    audit.record(token.user, "token revoked", detail=f"#{token.pk}")
    token.delete()


def owner_of(secret: str) -> User | None:
    token = Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    if token and (token.last_used is None or timezone.now() - token.last_used > NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used=timezone.now())
    return token.user if token else None
