"""A course with an instructor and a researcher, and a signed-in client for each kind of visitor."""

import pytest

from tests.support.courses import fill, new_course, run_jobs, signed_in, small_class

pytest_plugins = ["tests.support.chromium", "tests.support.site"]


@pytest.fixture
def course(db):
    return new_course()


@pytest.fixture
def estimated(course):
    """The course, with a simulated class of 25 and its estimates."""
    fill(course, small_class())
    run_jobs("estimates")
    course.refresh_from_db()
    return course


@pytest.fixture
def instructor(course):
    return signed_in("instructor")


@pytest.fixture
def researcher(course):
    return signed_in("researcher")


@pytest.fixture
def outsider(course):
    return signed_in("outsider")


@pytest.fixture
def admin(course):
    return signed_in("admin")
