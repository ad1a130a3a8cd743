import pytest

from tests.faults.lab import Course, answers
from tests.support.site import Site


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """`serve`, with its first admin signed in, on the database and broker that the tests are being run on."""
    with Site(tmp_path_factory.mktemp("lab"), DJANGO_SETTINGS_MODULE="tests.faults.settings") as site:
        site.admin = site.start().first_admin()
        yield site


@pytest.fixture
def taught(lab):
    """A course whose `first` answers are imported and estimated."""
    course = Course(lab)
    course.first = answers()
    course.first_upload = course.upload(course.first)
    course.assert_holds(course.first)
    return course
