"""Courses and their settings."""

from functools import cached_property
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import READING, CourseView, Number
from analytics.methods.estimators import DEFAULT_METHOD, METHODS
from analytics.settings.rules import SETTINGS, change_settings
from tutoring.access import taught_courses, visible_courses
from tutoring.courses.lifecycle import create_course, delete_course
from tutoring.models import Course, User


class CourseSerializer(serializers.ModelSerializer):
    method = serializers.ChoiceField(list(METHODS), required=False)
    developing_from, mastered_from, smoothing = (Number(min_value=0, max_value=1, required=False) for _ in range(3))
    earlier = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        source="earlier_ids",
        required=False,
        max_length=100,
        help_text="The courses that it learns from. Researchers get an empty list",
    )

    class Meta:
        model = Course
        fields = ["id", *SETTINGS, "earlier", "simulated", "data_version"]

    @cached_property
    def taught(self) -> set[int]:
        return set(taught_courses(self.context["request"].user).values_list("pk", flat=True))

    def to_representation(self, course: Course) -> dict[str, Any]:
        earlier = [other.pk for other in course.earlier.all()] if course.pk in self.taught else []
        return super().to_representation(course) | {"method": course.method or DEFAULT_METHOD, "earlier": earlier}

    @transaction.atomic
    def create(self, values: dict[str, Any]) -> Course:
        return self.update(create_course(self.context["request"].user, values["name"]), values)

    def update(self, course: Course, values: dict[str, Any]) -> Course:
        earlier = None
        if (pks := values.pop("earlier_ids", None)) is not None:
            earlier = list(Course.objects.filter(pk__in=pks))
            if len(earlier) < len(set(pks)):
                raise serializers.ValidationError({"earlier": ["You can name only other courses that you teach."]})
        return change_settings(self.context["request"].user, course, earlier, **values)


class Courses(generics.ListCreateAPIView):
    """The courses that you may see. Whoever creates one becomes its instructor."""

    queryset, serializer_class = Course.objects.none(), CourseSerializer
    filterset_fields = search_fields = ["name"]

    def get_queryset(self) -> QuerySet[Course]:
        return visible_courses(cast(User, self.request.user)).prefetch_related("earlier").order_by("pk")


class OneCourse(CourseView, generics.RetrieveUpdateAPIView):
    """A course and its settings. A change retrains it."""

    serializer_class, open_methods = CourseSerializer, READING

    def get_object(self) -> Course:
        return self.viewer.course

    @extend_schema(responses={202: None})
    def delete(self, request: Request, course: int) -> Response:
        """The course closes at once, and a job removes all that it holds."""
        delete_course(self.viewer.user, self.viewer.course)
        return Response(status=202)
