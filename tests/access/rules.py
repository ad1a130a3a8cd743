"""How an address is described in the `routes_*` modules."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from django.urls import reverse

VISITORS = ("anonymous", "outsider", "researcher", "instructor", "admin")
# What each visitor gets. OK stands for the route's own `status`; LOGIN for a redirect to the sign-in page.
OK, LOGIN = "ok", "login"
PUBLIC = (OK, OK, OK, OK, OK)
SIGNED_IN = (LOGIN, OK, OK, OK, OK)
MEMBERS = (LOGIN, 404, OK, OK, OK)
TEACHERS = (LOGIN, 404, 403, OK, OK)
ADMINS = (LOGIN, 403, 403, 403, OK)


def in_course(*finders):
    """Arguments of an address inside the course. Each finder takes the course and the visitor's name."""
    return lambda course, who: [course.pk, *(find(course, who) for find in finders)]


def nothing(course, who):
    return []


def first(related):
    return lambda course, who: getattr(course, related).order_by("pk").first().pk


def a_student(course, who):
    student = course.students.order_by("pk").first()
    return student.pseudonym if who == "researcher" else student.pk


@dataclass
class Route:
    name: str
    allowed: tuple
    arguments: Callable = in_course()  # noqa: RUF009
    method: str = "get"
    status: int = 200
    query: Callable | None = None

    def url(self, course, who):
        return reverse(self.name, args=self.arguments(course, who), query=self.query and self.query(course, who))


def all_routes():
    modules = sorted(Path(__file__).parent.glob("routes_*.py"))
    return [route for path in modules for route in import_module(f"tests.access.{path.stem}").ROUTES]
