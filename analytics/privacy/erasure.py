"""Erasing students, and the results that drew on them."""

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F

from tutoring import audit, jobs
from tutoring.changes import data_changed
from tutoring.courses.earlier import learners_of
from tutoring.models import Course, Job, Student, User
from tutoring.storage import delete_folder
from tutoring.uploads.erasure import forget_students

# What is computed from students' data. Each names a relation of `Course`, and the folder that holds its files.
RESULTS = ("runs", "reports")


@transaction.atomic
def request_erasure(user: User, student: Student) -> Job:
    """Queue the erasure behind any import. Researchers lose sight of the student at once."""
    Student.objects.filter(pk=student.pk).update(consent=False)
    return jobs.enqueue("erase", student.course, user, student=student.pk)


def erase(job: Job) -> None:
    course = job.course
    if student := course.students.filter(pk=job.arguments.get("student")).first():
        jobs.report(job, 0.1, "Erasing answers and uploaded files")
        forget_students(course, [student.pk])
        with transaction.atomic():
            jobs.report(job, 0.6, "Erasing results and reports")
            student.delete()
            # An error may quote a line of a file.
            course.jobs.exclude(error="").exclude(kind="import").update(
                error="The reason was removed when a student was erased."
            )
            audit.record(job.user, "erasure", course, "One student")
            _discard(job, [course, *learners_of(course)])
    _delete_files(job)


def discard_results(job: Job) -> None:
    """For a course that learned from one that has been deleted."""
    with transaction.atomic():
        jobs.report(job, 0.1, "Deleting results")
        _discard(job, [job.course])
    _delete_files(job)


def _discard(job: Job, courses: list[Course]) -> None:
    """Delete the results' rows, and note their files in the job, so that a killed worker cannot leave any behind.

    Folders are listed rather than rows, because a result that was never finished has files too.
    """
    for course in sorted(courses, key=lambda each: each.pk):
        # Whatever is being computed now sees this count change, and is not stored.
        Course.objects.filter(pk=course.pk).update(erasures=F("erasures") + 1)
        for name in RESULTS:
            getattr(course, name).all().delete()
            if default_storage.exists(folder := f"{course.folder}/{name}"):
                for kind, entries in zip(("folders", "files"), default_storage.listdir(folder), strict=True):
                    job.arguments.setdefault(kind, []).extend(f"{folder}/{entry}" for entry in entries)
        course.formerly.clear()
        data_changed(course)
    job.save(update_fields=["arguments"])


def _delete_files(job: Job) -> None:
    for folder in job.arguments.get("folders", []):
        delete_folder(folder)
    for file in job.arguments.get("files", []):
        default_storage.delete(file)
    Job.objects.filter(pk=job.pk).update(arguments={})
