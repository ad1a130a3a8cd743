"""Every published table of every analysis."""

from typing import Any

import numpy as np
import pandas as pd
from django.http import Http404, HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.analyses import ANALYSES
from analytics.api.base import READING, CourseView, Name
from analytics.models import Run
from analytics.runs.published import published_columns, published_table
from analytics.runs.store import run_for
from tutoring.access import Viewer
from tutoring.web.downloads import csv_download


class FilterSerializer(serializers.Serializer):
    student = Name(optional=True, help_text="An ID or, for researchers, a pseudonym")
    # DRF lifts declared fields off the class, so `source` does not hide the attribute of that name.
    skill, question, material, section, source, target = (Name(optional=True) for _ in range(6))  # type: ignore[assignment]


class TableSerializer(serializers.Serializer):
    analysis, table, description, url = (serializers.CharField() for _ in range(4))
    columns = serializers.DictField(child=serializers.CharField(), help_text="The meaning of each")
    computed = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="False while newer data is being worked in")
    data_version, seed = serializers.IntegerField(), serializers.IntegerField()
    version, settings = serializers.CharField(), serializers.DictField()


class RowsSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    next, previous = (serializers.URLField(allow_null=True) for _ in range(2))
    computed, current = serializers.DateTimeField(), serializers.BooleanField()
    results = serializers.ListField(child=serializers.DictField())


def freshness(viewer: Viewer, run: Run) -> dict[str, Any]:
    return {"computed": run.created, "current": run.data_version >= viewer.course.data_version}


class Tables(CourseView):
    open_methods, pagination_class, filter_backends = READING, None, ()

    @extend_schema(responses=TableSerializer(many=True), operation_id="results_list")
    def get(self, request: Request, course: int) -> Response:
        """The tables that are ready, with the meaning of their columns."""
        runs = filter(None, (run_for(self.viewer, kind) for kind in ANALYSES))
        tables = [
            {
                "analysis": run.kind,
                "table": name,
                "description": table.description,
                "url": request.build_absolute_uri(reverse("api-result", args=[course, run.kind, name])),
                "columns": published_columns(self.viewer, run.kind, name),
                **freshness(self.viewer, run),
                **{key: getattr(run, key) for key in ("data_version", "seed", "version", "settings")},
            }
            for run in runs
            for name, table in ANALYSES[run.kind].published.items()
            if name in run.tables
        ]
        return Response(tables)


class StudentRows:
    """A table with many rows for each student. A slice reads only the students that it holds."""

    def __init__(self, viewer: Viewer, run: Run, name: str, equal: dict[str, Any]) -> None:
        self.viewer, self.run, self.name, self.equal = viewer, run, name, equal
        sizes = run.table(name, ["student"], **equal).student.value_counts().reindex(viewer.people.index).dropna()
        self.students, self.edges = sizes.index, np.append(0, sizes.cumsum()).astype(int)

    def __len__(self) -> int:
        return int(self.edges[-1])

    def __getitem__(self, part: slice) -> pd.DataFrame:
        first, last = self.edges.searchsorted(part.start, "right") - 1, self.edges.searchsorted(part.stop)
        equal = self.equal | {"student": self.students[first:last].tolist()}
        rows = published_table(self.viewer, self.run, self.name, **equal)
        return rows[part.start - self.edges[first] : part.stop - self.edges[first]]


class TableView(CourseView):
    open_methods, filter_backends = READING, ()

    def select(self, analysis: str, table: str) -> tuple[Run, dict[str, Any]]:
        """The run to read, and the caller's filters as it takes them."""
        if analysis not in ANALYSES or table not in ANALYSES[analysis].published:
            raise Http404("No such table. results/ lists them.")
        run = self.run(analysis, table)
        equal: dict[str, Any] = self.checked(FilterSerializer, self.request.query_params.dict())
        if unknown := equal.keys() - published_columns(self.viewer, analysis, table).keys():
            raise serializers.ValidationError(dict.fromkeys(unknown, ("This table has no such column.",)))
        if "student" in equal:
            equal["student"] = self.viewer.key_of(equal["student"]) or []
        return run, equal


PAGING = [OpenApiParameter(name, int) for name in ("page", "page_size")]


class Rows(TableView):
    @extend_schema(parameters=[FilterSerializer, *PAGING], responses=RowsSerializer)
    def get(self, request: Request, course: int, analysis: str, table: str) -> Response:
        """A page of a table. The estimates are at `results/estimates/estimates/`."""
        run, equal = self.select(analysis, table)
        columns = published_columns(self.viewer, analysis, table)
        if "student" in columns and "section" not in columns and "student" not in equal:
            response = self.paged(StudentRows(self.viewer, run, table, equal))
        else:
            response = self.paged(published_table(self.viewer, run, table, **equal))
        response.data = freshness(self.viewer, run) | response.data
        return response


class WholeTable(TableView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(parameters=[FilterSerializer], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, course: int, analysis: str, table: str) -> HttpResponseBase:
        """A whole table, as CSV."""
        run, equal = self.select(analysis, table)
        return csv_download(request, published_table(self.viewer, run, table, **equal), f"{analysis}-{table}")
