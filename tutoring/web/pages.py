"""Entering a course's page, and rendering it."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from tutoring.access import Viewer, viewer_of
from tutoring.models import User
from tutoring.web.downloads import csv_download
from tutoring.web.tables import Table

View = Callable[..., Any]
# A part of a page that another feature fills: a template and its context.
Panel = tuple[str, dict[str, Any]] | None


def user_of(request: HttpRequest) -> User:
    """The signed-in user. The middleware has turned everyone else away."""
    return cast(User, request.user)


def course_view(view: View) -> View:
    """For any member: the view gets a `Viewer` in place of the course's id, and runs in the course's time zone."""

    @wraps(view)
    def enter(request: HttpRequest, course: int, **kwargs: Any) -> HttpResponse:
        viewer = viewer_of(user_of(request), course)
        request.viewer = viewer  # type: ignore[attr-defined]
        with timezone.override(viewer.course.time_zone):
            response = view(request, viewer, **kwargs)
        add_never_cache_headers(response)
        return response

    return enter


def teacher_view(view: View) -> View:
    """For the course's instructors and admins. Its researchers get 403."""

    @wraps(view)
    def enter(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse:
        if not viewer.teaches:
            raise PermissionDenied("Only the course's instructors can open this page.")
        return view(request, viewer, **kwargs)

    return course_view(enter)


def admin_view(view: View) -> View:
    @wraps(view)
    def enter(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not user_of(request).is_admin:
            raise PermissionDenied("Only admins can open this page.")
        return view(request, **kwargs)

    return enter


def page(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> Any:
    """Render a page or, given `?download=NAME`, send its table of that name as it is filtered and sorted."""
    wanted = request.GET.get("download")
    if not wanted:
        return render(request, template, context, status=status)
    for table in _tables(context):
        if table.name == wanted:
            return csv_download(request, table.export(request.GET), table.name)
    raise Http404("This page has no such table.")


def _tables(value: Any) -> Iterator[Table]:
    if isinstance(value, Table):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tables(item)
    elif isinstance(twin := getattr(value, "table", None), Table):
        yield twin
