"""The audit log. Write an entry in the same transaction as the change that it records."""

from tutoring.models import AuditEntry, Course, User


def record(user: User | None, action: str, course: Course | None = None, detail: str = "") -> None:
    """`detail` must name no student and no file: entries survive erasure."""
    AuditEntry.objects.create(
        account=user.username if user else "",
        action=action,
        course=f"{course.name} (#{course.pk})" if course else "",
        detail=detail,
    )
