"""Answers and dialog turns, sent as they happen."""

from collections import Counter
from datetime import UTC
from hashlib import sha256
from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import CourseView, Name, Number, Time
from tutoring.answers.live import LiveAnswer, store_live
from tutoring.answers.load import student_answers
from tutoring.dialogs.live import MAX_POSITION, LiveTurn, store_live_turns
from tutoring.formats.text import in_quiz, tidy_name
from tutoring.models import Student
from tutoring.uploads.names import known

MOST_AT_ONCE = 5000
LONGEST_TEXT = 50_000


class AnswerSerializer(serializers.Serializer):
    id = Name(optional=True, help_text="Your own id for this answer. An answer needs an id or a time")
    student, question = Name(), Name()
    skill = Name(optional=True, help_text="Several are joined by ~~")
    score = Number(min_value=0, help_text="From 0 to `max`")
    max = Number(min_value=1e-9, default=1)
    time = Time(required=False, allow_null=True)
    assessment, sitting, name, section = (Name(optional=True) for _ in range(4))
    seconds = Number(min_value=0, required=False, allow_null=True)

    def validate(self, answer: dict[str, Any]) -> dict[str, Any]:
        if answer["score"] > answer["max"]:
            raise serializers.ValidationError({"score": f"This is above the maximum of {answer['max']:g}."})
        if not answer.get("id") and not answer.get("time"):
            raise serializers.ValidationError("Give an id or a time, so that a retry can be told from a new answer.")
        answer["score"] /= answer.pop("max")
        return answer


class TurnSerializer(serializers.Serializer):
    student, session = Name(), Name()
    position = serializers.IntegerField(min_value=1, max_value=MAX_POSITION, help_text="In the session, from 1")
    speaker = Name(help_text="`student`, or the name of a tutor")
    text = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True)
    skill, kind, question, phase = (Name(optional=True) for _ in range(4))
    expected = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True, required=False)
    time = Time(required=False, allow_null=True)
    match, grade = (Number(min_value=0, max_value=1, required=False, allow_null=True) for _ in range(2))


class ReceiptSerializer(serializers.Serializer):
    stored = serializers.IntegerField()
    repeated = serializers.IntegerField(help_text="These had arrived before, and count once")


class WhoseSerializer(serializers.Serializer):
    student = Name(help_text="The student's ID")


class StoredAnswerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    question, assessment, skill, sitting = (serializers.CharField(allow_blank=True) for _ in range(4))
    score, seconds = serializers.FloatField(), serializers.FloatField(allow_null=True)
    time, excluded = serializers.DateTimeField(allow_null=True), serializers.BooleanField()


def one_or_many(serializer: type[serializers.Serializer]) -> PolymorphicProxySerializer:
    name = serializer.__name__.replace("Serializer", "OrBatch")
    return PolymorphicProxySerializer(name, [serializer, serializer(many=True)], None, many=False)


def batch(serializer: type[serializers.Serializer], data: Any) -> list[dict[str, Any]]:
    many = isinstance(data, list)
    given = serializer(data=data, many=True, max_length=MOST_AT_ONCE) if many else serializer(data=data)  # type: ignore[call-arg]
    given.is_valid(raise_exception=True)
    return list(given.validated_data) if many else [given.validated_data]


def identified(answers: list[dict[str, Any]]) -> list[LiveAnswer]:
    """An id need only be unique for its student and question. Without one, the time and score stand in for it."""
    seen: Counter[str] = Counter()
    found = []
    for answer in answers:
        given = answer.pop("id", "")
        key = repr((answer["student"], answer["question"], given or (answer["time"].astimezone(UTC), answer["score"])))
        seen[key] += not given
        answer.setdefault("client_id", sha256(f"{key}{seen[key]}".encode()).hexdigest()[:32])
        found.append(LiveAnswer(**answer))
    return found


def receipt(fresh: list[bool]) -> Response:
    return Response({"stored": sum(fresh), "repeated": len(fresh) - sum(fresh)})


class Answers(CourseView):
    serializer_class, filter_backends = StoredAnswerSerializer, ()

    @extend_schema(parameters=[WhoseSerializer], responses=StoredAnswerSerializer(many=True))
    def get(self, request: Request, course: int) -> Response:
        """One student's answers, in order. The research bundle holds everyone's."""
        code = self.checked(WhoseSerializer, request.query_params)["student"]
        student = Student.objects.filter(pk=known(self.viewer.course, Student, [code]).get(code, 0)).first()
        return self.paged(student_answers(student or Student(pk=0, course=self.viewer.course)))

    @extend_schema(request=one_or_many(AnswerSerializer), responses=ReceiptSerializer)
    def post(self, request: Request, course: int) -> Response:
        """Store all or none. New students, questions and skills are made. Sending again is safe."""
        answers = batch(AnswerSerializer, request.data)
        for answer in answers:
            answer["question"] = in_quiz(tidy_name(answer.get("assessment", "")), tidy_name(answer["question"]))
        return receipt(store_live(self.viewer.course, identified(answers), self.viewer.user))


class Turns(CourseView):
    @extend_schema(request=one_or_many(TurnSerializer), responses=ReceiptSerializer)
    def post(self, request: Request, course: int) -> Response:
        """Store all or none, in any order. Student, session and position name a turn, so sending again is safe."""
        turns = [LiveTurn(**turn) for turn in batch(TurnSerializer, request.data)]
        return receipt(store_live_turns(self.viewer.course, turns, self.viewer.user))
