"""A course that holds one of everything, for the tests that visit every address."""

from tests.support.courses import fill, new_course, run_jobs, small_class


def full_course():
    course = new_course()
    fill(course, small_class())
    run_jobs()
    course.refresh_from_db()
    return course
