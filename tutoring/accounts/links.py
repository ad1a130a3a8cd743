"""One-time links, which do the work of e-mail. Nothing is stored: using a link changes what it was signed for."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from tutoring.models import Role, User


def lifetime() -> timedelta:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)


def site_address() -> str:
    """Where the site is, for a command that prints a link."""
    if settings.SITE_URL or not settings.LAST_ADDRESS_FILE.exists():
        return settings.SITE_URL or "http://127.0.0.1:8000"
    return settings.LAST_ADDRESS_FILE.read_text()


def needs_first_admin() -> bool:
    return not User.objects.filter(role=Role.ADMIN).exists()


def setup_path() -> str:
    return reverse("setup", args=[_signer().sign("admin")])


def allows_setup(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=lifetime())
    except BadSignature:
        return False
    return needs_first_admin()


def password_path(user: User) -> str:
    """It works until the account's password is set or reset."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password-set", args=[account, default_token_generator.make_token(user)])


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="first admin", sep=".")
