"""A course that holds one of everything, for the tests that visit every address."""

from importlib import import_module
from pathlib import Path

from tests.support.courses import fill, new_course, run_jobs, small_class


def full_course(classroom=None):
    """Each `tests/support/with_*.py` adds its feature's data through `add(course, classroom)`."""
    course, classroom = new_course(), classroom or small_class()
    fill(course, classroom)
    for path in sorted(Path(__file__).parent.glob("with_*.py")):
        import_module(f"tests.support.{path.stem}").add(course, classroom)
    run_jobs()
    course.refresh_from_db()
    return course
