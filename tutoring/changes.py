"""Retraining follows any change of data or settings."""

from django.db import transaction
from django.db.models import F

from tutoring import jobs
from tutoring.models import Course


@transaction.atomic
def data_changed(course: Course) -> None:
    """Call in the transaction of the change. Courses that learn from this one are retrained too."""
    for each in sorted({course, *course.later.all()}, key=lambda other: other.pk):
        Course.objects.filter(pk=each.pk).update(data_version=F("data_version") + 1)
        jobs.enqueue("estimates", each)
