"""Files, imported with no preview."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import CourseView, Name, Number
from analytics.api.work import JobSerializer
from tutoring.formats.options import DATE_ORDERS, SAME_NAMES, Options
from tutoring.formats.recognition import FORMATS
from tutoring.models import Upload
from tutoring.uploads import importing, undoing
from tutoring.uploads.kinds import KINDS
from tutoring.uploads.overlap import ATTEMPTS, SAME


class Pairs(serializers.ListField):
    """Repeated `NAME=VALUE` fields, as the commands take them."""

    def __init__(self, value: serializers.Field, help_text: str, last: bool = False) -> None:
        super().__init__(child=Name(), required=False, help_text=help_text)
        self.value, self.split = value, str.rpartition if last else str.partition

    def to_internal_value(self, data: Any) -> Any:
        pairs = [self.split(text, "=") for text in super().to_internal_value(data)]
        if not all(sign for _, sign, _ in pairs):
            raise serializers.ValidationError(f"Write each as {self.help_text}.")
        return {name: self.value.run_validation(value) for name, _, value in pairs}


class FileSerializer(serializers.Serializer):
    file = serializers.FileField()
    kind = serializers.ChoiceField(list(KINDS), required=False, help_text="Found from the file if left out")
    format = serializers.ChoiceField(list(FORMATS), required=False)
    columns = Pairs(Name(optional=True), "FIELD=HEADER")
    maxima = Pairs(Number(min_value=0), "QUESTION=POINTS", last=True)
    maximum = Number(required=False)
    sheet, skill_model, assessment, time_zone = (Name(optional=True) for _ in range(4))
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False)
    same_names = serializers.ChoiceField(SAME_NAMES, required=False)
    dash_is_wrong, skip_scaffolds = (serializers.BooleanField(required=False) for _ in range(2))
    overlap = serializers.ChoiceField(
        [SAME, ATTEMPTS], required=False, help_text="What a file without times is, where it overlaps stored answers"
    )


class UploadSerializer(serializers.ModelSerializer):
    job = JobSerializer(allow_null=True)
    counts = serializers.JSONField(source="preview.counts", default=list)
    needs = serializers.CharField(source="preview.option", default="", help_text="The field that settles its error")

    class Meta:
        model = Upload
        fields = ["id", "name", "kind", "source", "state", "created", "counts", "needs", "job"]


class Uploads(CourseView, viewsets.ReadOnlyModelViewSet):
    """Files, and each day's typed or live answers, the newest first."""

    queryset, serializer_class = Upload.objects.select_related("job").order_by("-pk"), UploadSerializer
    filterset_fields, parser_classes = ["kind", "state", "source"], [MultiPartParser]

    @extend_schema(request=FileSerializer, responses={202: UploadSerializer})
    def create(self, request: Request, course: int) -> Response:
        """Import a file in a job. If the file cannot be used, the job fails with the cause and nothing is imported."""
        given = self.checked(FileSerializer, request.data)
        Options.from_json(given)  # Refuses a bad choice now, rather than in the job.
        file, choices = given.pop("file"), {name: value for name, value in given.items() if value}
        upload = importing.queue_file(self.viewer.course, file.name, file, self.viewer.user, **choices)
        return Response(UploadSerializer(upload).data, 202)

    @extend_schema(responses={202: UploadSerializer, 204: None})
    def destroy(self, request: Request, course: int, pk: str) -> Response:
        """Undo an upload in a job. One that has no rows in the course is deleted at once."""
        if importing.discard(upload := self.get_object()):
            return Response(status=204)
        undoing.queue_undo(upload, self.viewer.user)
        return Response(UploadSerializer(upload).data, 202)
