"""xAPI statements, at the address where clients of a record store expect to send them."""

from typing import Any
from uuid import uuid4

from django.db import transaction
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import CourseView, records
from analytics.api.live import AnswerSerializer, batch, identified
from tutoring.answers.live import store_live, void_live
from tutoring.formats.answers import read_statements
from tutoring.formats.options import Options

FIELDS = ["student", "question", "score", "time", "assessment", "name", "seconds"]
BODY = {"application/json": {"oneOf": [{"type": "object"}, {"type": "array", "items": {"type": "object"}}]}}


class StatementSerializer(serializers.Serializer):
    id = serializers.UUIDField(required=False)
    actor, verb, object = (serializers.DictField() for _ in range(3))


class PutSerializer(serializers.Serializer):
    statementId = serializers.UUIDField()


class Statements(CourseView):
    """Statements that are answers are stored, and those that void one take it back. The rest are passed over.

    The header `Kenmap-Stored` counts the new answers. A statement needs an id or a timestamp.
    """

    @extend_schema(request=BODY, responses={200: {"type": "array", "items": {"type": "string"}}})
    def post(self, request: Request, course: int) -> Response:
        checked = batch(StatementSerializer, request.data)
        headers = self._store(request.data if isinstance(request.data, list) else [request.data])
        return Response([str(statement.get("id") or uuid4()) for statement in checked], headers=headers)

    @extend_schema(parameters=[PutSerializer], request=OpenApiTypes.OBJECT, responses={204: None})
    def put(self, request: Request, course: int) -> Response:
        self.checked(StatementSerializer, request.data)
        name = str(self.checked(PutSerializer, request.query_params)["statementId"])
        return Response(status=204, headers=self._store([dict(request.data, id=name)]))

    def _store(self, statements: list[Any]) -> dict[str, str]:
        course = self.viewer.course
        reading = read_statements(statements, Options(time_zone=course.time_zone))
        rows = reading.answers.rename(columns={"statement": "id"})
        answers = batch(AnswerSerializer, records(rows[["id", *FIELDS]]))
        # As in a file, so that a statement that comes both ways counts once.
        answers = [answer | {"client_id": answer["id"]} if answer["id"] else answer for answer in answers]
        with transaction.atomic():
            stored = sum(store_live(course, identified(answers), self.viewer.user))
            void_live(course, reading.voided)
        return {"Kenmap-Stored": str(stored), "X-Experience-API-Version": "1.0.3"}
