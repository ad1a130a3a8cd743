"""The earlier courses that a course learns from."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from tutoring import audit
from tutoring.access import taught_courses
from tutoring.changes import data_changed
from tutoring.models import Course, Membership, Role, Skill, User
from tutoring.models.courses import EarlierLink


def earlier_choices(user: User, course: Course) -> QuerySet[Course]:
    """The other courses that the user may teach, and those that a colleague has already named."""
    allowed = Q(pk__in=taught_courses(user)) | Q(pk__in=course.earlier.all())
    return Course.objects.filter(allowed).exclude(pk=course.pk).order_by("name", "pk")


def learners_of(course: Course) -> list[Course]:
    """The other courses whose stored results may draw on this one's students."""
    return list({*course.later.all(), *course.former_learners.all()})


@transaction.atomic
def set_earlier(user: User, course: Course, chosen: Collection[Course]) -> None:
    """A newly named course lends its skills, so that there are estimates before any of them is tested."""
    if set(chosen) - set(earlier_choices(user, course)):
        raise ValidationError({"earlier": "You can name only other courses that you teach."})
    for link in course.earlier_links.exclude(earlier__in=chosen):
        _unlink(link, user, "no longer named")
    for other in sorted(set(chosen) - set(course.earlier.all()), key=lambda each: -each.pk):
        course.earlier_links.create(earlier=other, named_by=user)
        skills = other.skills.order_by("pk").values("name", "unit")
        Skill.objects.bulk_create([Skill(course=course, **skill) for skill in skills], ignore_conflicts=True)
        audit.record(user, "earlier course named", course, f"Course #{other.pk}")
        data_changed(course)


@transaction.atomic
def drop_lapsed_links() -> None:
    """Call after anyone loses a membership, a role or their account."""
    teaching = Membership.objects.filter(role=Role.INSTRUCTOR).exclude(user__role=Role.RESEARCHER)
    staff = teaching.filter(course=OuterRef(OuterRef("course"))).values("user")
    vouching = teaching.filter(Q(user=OuterRef("named_by")) | Q(user__in=staff), course=OuterRef("earlier"))
    for link in EarlierLink.objects.exclude(Exists(vouching)).exclude(named_by__role=Role.ADMIN):
        _unlink(link, None, "access to it was lost")


def _unlink(link: EarlierLink, user: User | None, why: str) -> None:
    link.delete()
    link.course.formerly.add(link.earlier)
    audit.record(user, "earlier course dropped", link.course, f"Course #{link.earlier_id}: {why}")
    data_changed(link.course)
