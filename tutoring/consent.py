"""Which students research may use."""

from django.db.models import Q

from tutoring.models import Course, Student

CONSENTING = Q(consent=True) | Q(consent=None, course__requires_consent=False)


def withheld_students(course: Course) -> frozenset[int]:
    """Students of the course, and of the courses that it learns from, whom researchers' results must not draw on."""
    courses = [course.pk, *course.earlier.values_list("pk", flat=True)]
    return frozenset(Student.objects.filter(course__in=courses).exclude(CONSENTING).values_list("pk", flat=True))
