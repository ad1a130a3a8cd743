"""Background jobs."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import CourseView
from tutoring import jobs
from tutoring.models import Job


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "kind", "state", "progress", "note", "error", "attempts", "created", "finished"]


class Jobs(CourseView, viewsets.ReadOnlyModelViewSet):
    """Imports, analyses and reports, the newest first. One that failed says why in `error`."""

    queryset, serializer_class = Job.objects.order_by("-pk"), JobSerializer
    filterset_fields = ["kind", "state"]

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def retry(self, request: Request, course: int, pk: str) -> Response:
        """Queue a failed job again."""
        jobs.retry(self.get_object())
        return self.retrieve(request)
