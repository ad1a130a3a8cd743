"""Changes to accounts, each with its audit entry."""

from axes.utils import reset as forget_failed_logins
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from tutoring import audit
from tutoring.accounts.links import needs_first_admin
from tutoring.changes import data_changed
from tutoring.courses.earlier import drop_lapsed_links
from tutoring.models import Course, Role, User


@transaction.atomic
def create_first_admin(user: User) -> bool:
    """False if someone else was quicker."""
    # There is no account to lock yet, so rivals queue on the row that describes accounts.
    ContentType.objects.select_for_update().get(pk=ContentType.objects.get_for_model(User).pk)
    if not needs_first_admin():
        return False
    user.role = Role.ADMIN
    user.save()
    audit.record(user, "account created", detail=describe(user))
    return True


@transaction.atomic
def create_account(user: User, by: User) -> None:
    user.set_unusable_password()
    user.save()
    audit.record(by, "account created", detail=describe(user))


@transaction.atomic
def update_account(user: User, fields: list[str], by: User) -> None:
    if not fields:
        return
    user.save(update_fields=fields)
    audit.record(by, "account changed", detail=describe(user))
    drop_lapsed_links()
    if "role" in fields and user.role == Role.RESEARCHER:
        # Researchers read runs of their own, which are made only in courses that have a researcher.
        for course in Course.objects.filter(memberships__user=user).order_by("pk"):
            data_changed(course)


@transaction.atomic
def reset_password(user: User, by: User | None) -> None:
    """End the account's password, its sessions, its tokens and its earlier links."""
    user.tokens.all().delete()
    user.set_unusable_password()
    user.save(update_fields=["password"])
    forget_failed_logins(username=user.username)
    audit.record(by, "password reset", detail=user.username if by else f"{user.username}, from the command line")


def describe(user: User) -> str:
    return f"{user.username}: {user.role}" + ("" if user.is_active else ", deactivated")
