"""Asking for reports, and fetching them."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import READING, CourseView, Name
from analytics.models import Report
from analytics.reports import store


class WantedSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Report.Kind.choices)
    section = Name(optional=True, help_text="For student pages")
    student = Name(optional=True, help_text="For student pages: an ID or, for researchers, a pseudonym")


class ReportSerializer(serializers.ModelSerializer):
    state = serializers.CharField(help_text="building, ready or failed")

    class Meta:
        model = Report
        fields = ["id", "kind", "state", "created", "size"]


class Reports(CourseView, viewsets.ReadOnlyModelViewSet):
    """The reports that you may fetch, the newest first."""

    queryset, serializer_class, filter_backends = Report.objects.none(), ReportSerializer, ()
    open_methods = (*READING, "POST", "DELETE")

    def filter_queryset(self, rows: Any) -> Any:
        return store.visible_reports(self.viewer)

    def get_object(self) -> Report:
        return store.visible_report(self.viewer, int(self.kwargs["pk"]))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(request=WantedSerializer, responses={202: ReportSerializer})
    def create(self, request: Request, course: int) -> Response:
        """Have a job build a report."""
        wanted = self.checked(WantedSerializer, request.data)
        student = self.viewer.key_of(wanted.get("student", ""))
        if wanted.get("student") and student is None:
            raise serializers.ValidationError({"student": ["No such student."]})
        report = store.request_report(self.viewer, wanted["kind"], wanted.get("section", ""), student)
        return Response(ReportSerializer(report).data, 202)

    def destroy(self, request: Request, course: int, pk: str) -> Response:
        store.delete_report(self.viewer, self.get_object())
        return Response(status=204)

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(["GET"], detail=True)
    def file(self, request: Request, course: int, pk: str) -> FileResponse:
        """The file, once the report's state is `ready`."""
        return store.report_download(self.viewer, self.get_object())
