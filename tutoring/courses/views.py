"""The list of courses."""

from django.http import HttpRequest, HttpResponse

from tutoring.access import visible_courses
from tutoring.web.pages import page, user_of


def courses(request: HttpRequest) -> HttpResponse:
    return page(request, "courses/list.html", {"courses": visible_courses(user_of(request)).order_by("name")})
