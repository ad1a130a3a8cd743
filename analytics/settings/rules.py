"""Changing a course's settings."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from analytics.methods.estimators import DEFAULT_METHOD, METHODS
from tutoring import audit
from tutoring.changes import data_changed
from tutoring.courses.earlier import set_earlier
from tutoring.courses.lifecycle import check_time_zone
from tutoring.models import Course, User

SETTINGS = ("name", "time_zone", "method", "developing_from", "mastered_from", "smoothing", "requires_consent")


@transaction.atomic
def change_settings(user: User, course: Course, earlier: Collection[Course] | None = None, **values: Any) -> Course:
    """Change those of `SETTINGS` that are given, and retrain if a result depends on one. Returns the changed course."""
    course = Course.objects.select_for_update().get(pk=course.pk)
    if values.get("method") == DEFAULT_METHOD:
        values["method"] = ""
    changed = [name for name in SETTINGS if name in values and values[name] != getattr(course, name)]
    for name in changed:
        setattr(course, name, values[name])
    _check(course)
    course.save(update_fields=changed)
    if changed:
        audit.record(user, "settings changed", course, ", ".join(f"{name}: {values[name]}" for name in changed))
    if earlier is not None:
        set_earlier(user, course, earlier)
    if set(changed) - {"name"}:
        data_changed(course)
    return course


def _check(course: Course) -> None:
    course.clean_fields()
    check_time_zone(course.time_zone)
    if course.method and course.method not in METHODS:
        raise ValidationError({"method": f"There is no such method. Choose from: {', '.join(METHODS)}."})
    if not 0 < course.developing_from < course.mastered_from:
        raise ValidationError({"developing_from": "This must be above 0% and below the cut-off for “Mastered”."})
    if not course.smoothing > 0:
        raise ValidationError({"smoothing": "This must be above 0, or no later session would count."})
