"""Who is in a course, and as what."""

from django.core.exceptions import ValidationError
from django.db import transaction

from tutoring import audit, jobs
from tutoring.consent import withheld_students
from tutoring.courses.earlier import drop_lapsed_links
from tutoring.models import Course, Membership, Role, User


@transaction.atomic
def set_member(user: User, course: Course, account: User, role: str) -> Membership:
    """Add the account to the course, or change its role there."""
    if role not in (Role.INSTRUCTOR, Role.RESEARCHER):
        raise ValidationError({"role": "A member is an instructor or a researcher."})
    if account.role == Role.RESEARCHER and role == Role.INSTRUCTOR:
        raise ValidationError(f"{account} has a researcher's account, which never sees names. An admin can change it.")
    if account.is_admin and role == Role.RESEARCHER:
        raise ValidationError(f"{account} is an admin, and sees names in every course, so cannot be a researcher.")
    if role == Role.RESEARCHER:
        _keep_an_instructor(user, course, account)
    membership, added = course.memberships.update_or_create(user=account, defaults={"role": role})
    audit.record(user, "member added" if added else "member changed", course, f"{account.username} as {role}")
    drop_lapsed_links()
    # Results without the withheld students are made only for a course that has researchers.
    if role == Role.RESEARCHER and withheld_students(course):
        jobs.enqueue("estimates", course)
    return membership


@transaction.atomic
def remove_member(user: User, membership: Membership) -> None:
    _keep_an_instructor(user, membership.course, membership.user)
    membership.delete()
    audit.record(user, "member removed", membership.course, membership.user.username)
    drop_lapsed_links()


def _keep_an_instructor(user: User, course: Course, leaving: User) -> None:
    """Only an admin, who can always get back in, may leave a course without instructors."""
    instructors = course.memberships.select_for_update().filter(role=Role.INSTRUCTOR, user__is_active=True)
    if not user.is_admin and [each.user for each in instructors.exclude(user__role=Role.RESEARCHER)] == [leaving]:
        raise ValidationError("A course needs an instructor. Add another one first.")
