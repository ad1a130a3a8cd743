"""Creating a course, and deleting it with all that it holds."""

from collections.abc import Collection
from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F

from tutoring import audit, jobs
from tutoring.answers.store import short_transaction
from tutoring.courses.earlier import learners_of, set_earlier
from tutoring.models import Course, Job, Role, User
from tutoring.storage import delete_folder

# Students go in batches, so that other writers never wait long for SQLite.
BATCH = 20


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError({"time_zone": "There is no such time zone. Give one like Europe/Paris or UTC."})


def may_create(user: User) -> bool:
    return user.role != Role.RESEARCHER


@transaction.atomic
def create_course(user: User, name: str, time_zone: str = "UTC", earlier: Collection[Course] = ()) -> Course:
    """Its creator becomes its first instructor."""
    if not may_create(user):
        raise PermissionDenied("Only instructors and admins can create a course.")
    check_time_zone(time_zone)
    course = Course(name=name.strip(), time_zone=time_zone)
    course.full_clean()
    course.save()
    course.memberships.create(user=user, role=Role.INSTRUCTOR)
    audit.record(user, "course created", course)
    set_earlier(user, course, earlier)
    return course


@transaction.atomic
def delete_course(user: User, course: Course) -> Job:
    """The course is closed at once, and a job removes it. Results that other courses drew from it go too."""
    Course.objects.filter(pk=course.pk).update(deleting=True, erasures=F("erasures") + 1)
    course.jobs.exclude(state=Job.State.RUNNING).delete()
    learners = learners_of(course)
    course.later.clear()
    course.earlier.clear()
    for learner in learners:
        jobs.enqueue("discard-results", learner)
    audit.record(user, "course deleted", course)
    return jobs.enqueue("delete-course", course, user)


def remove_course(job: Job) -> None:
    """The course's own row goes last, and takes the job with it, so an interrupted removal is taken up again."""
    course = job.course
    students = list(course.students.values_list("pk", flat=True))
    for start in range(0, len(students), BATCH):
        jobs.report(job, start / len(students), "Deleting the students' data")
        with short_transaction():
            course.students.filter(pk__in=students[start : start + BATCH]).delete()
    delete_folder(course.folder)
    Course.objects.filter(pk=course.pk).delete()
