"""What the views inside a course share."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import pandas as pd
from django.db.models import Model, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.models import Run
from analytics.runs.store import run_for
from tutoring.access import Viewer, viewer_of
from tutoring.formats.dates import YEARS
from tutoring.models import User

# Well above any real name, and within what a PostgreSQL index takes.
LONGEST_NAME = 500


class CourseView(GenericAPIView):
    """Instructors and admins may do all. Researchers may use the `open_methods`, and outsiders get 404."""

    open_methods: tuple[str, ...] = ()
    viewer: Viewer
    lookup_value_converter = "int"
    # The lookup that leads from a row of `queryset` to its course.
    course_field = "course"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.viewer = viewer_of(cast(User, request.user), kwargs["course"])
        request._request.viewer = self.viewer  # type: ignore[attr-defined]
        if not self.viewer.teaches and request.method not in self.open_methods:
            raise PermissionDenied("Only the course's instructors can do this.")
        timezone.activate(self.viewer.course.time_zone)

    def dispatch(self, *args: Any, **kwargs: Any) -> Any:
        with timezone.override(None):
            response = super().dispatch(*args, **kwargs)
        add_never_cache_headers(response)
        return response

    def get_queryset(self) -> QuerySet[Model]:
        rows = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return rows.none()
        return rows.filter(**{self.course_field: self.viewer.course}).order_by(*rows.query.order_by, "pk")

    def run(self, kind: str, table: str) -> Run:
        """The latest run, which must hold this table."""
        if (run := run_for(self.viewer, kind)) and table in run.tables:
            return run
        raise Http404("This has not been computed yet, or the course has no data for it.")

    def checked(self, serializer: type[serializers.Serializer], data: Any) -> dict[str, Any]:
        given = serializer(data=data)
        given.is_valid(raise_exception=True)
        return given.validated_data

    def paged(self, rows: Any) -> Response:
        """A page of a frame, or of anything with a length whose slices are frames."""
        page = self.paginate_queryset(_Records(rows))  # type: ignore[arg-type]
        return self.get_paginated_response(page)


READING = tuple(SAFE_METHODS)


class _Records:
    def __init__(self, rows: Any) -> None:
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: slice) -> list[dict[str, Any]]:
        return records(self.rows[part])


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows that fit JSON, with their numbers unrounded."""
    known = {name: np.isfinite(cells) if cells.dtype.kind == "f" else cells.notna() for name, cells in frame.items()}
    return frame.astype(object).where(pd.DataFrame(known).fillna(False), None).to_dict("records")


class Name(serializers.CharField):
    def __init__(self, optional: bool = False, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, required=not optional, allow_blank=optional, **kwargs)


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if not np.isfinite(value := super().to_internal_value(data)):
            self.fail("invalid")
        return value


class Time(serializers.DateTimeField):
    """One that names no zone is in the course's."""

    def to_internal_value(self, value: Any) -> Any:
        if (time := super().to_internal_value(value)).year not in YEARS:
            raise serializers.ValidationError("Check the year.")
        return time


def assigned(record: Any, values: Mapping[str, Any]) -> Any:
    for name, value in values.items():
        setattr(record, name, value)
    return record
