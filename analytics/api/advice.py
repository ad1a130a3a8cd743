"""The roster as the caller may see it, and advice that depends on what they ask."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.advice.forms import LONGEST_QUIZ
from analytics.advice.questions import next_for, question_bank
from analytics.api.base import READING, CourseView, Name, records


class PersonSerializer(serializers.Serializer):
    student = serializers.CharField(help_text="The ID or, for researchers, the pseudonym")
    section, withdrawn = serializers.CharField(allow_blank=True), serializers.BooleanField()


class ChosenSerializer(serializers.Serializer):
    question, skill = serializers.CharField(), serializers.CharField()
    difficulty = serializers.FloatField(allow_null=True)
    removes = serializers.FloatField(help_text="The share of the doubt that this and the earlier questions remove")


class LengthSerializer(serializers.Serializer):
    length = serializers.IntegerField(min_value=1, max_value=LONGEST_QUIZ, default=5)


class NextSerializer(LengthSerializer):
    student = Name(help_text="An ID or, for researchers, a pseudonym")


class QuizSerializer(LengthSerializer):
    skill = serializers.ListField(child=Name(), required=False, help_text="Every skill if left out")


class Roster(CourseView):
    open_methods, filter_backends, serializer_class = READING, (), PersonSerializer

    @extend_schema(responses=PersonSerializer(many=True))
    def get(self, request: Request, course: int) -> Response:
        """The students that results speak of."""
        return self.paged(self.viewer.people[["code", "section", "withdrawn"]].rename(columns={"code": "student"}))


class Choosing(CourseView):
    open_methods, pagination_class, filter_backends = READING, None, ()


class NextQuestions(Choosing):
    @extend_schema(parameters=[NextSerializer], responses=ChosenSerializer(many=True))
    def get(self, request: Request, course: int) -> Response:
        """The questions that would tell most about one student, of those that they have not met."""
        asked = self.checked(NextSerializer, request.query_params)
        if (student := self.viewer.key_of(asked["student"])) is None:
            raise Http404("No such student.")
        questions, estimates = self.run("questions", "questions"), self.run("estimates", "estimates")
        rows = next_for(self.viewer, questions, estimates, student, asked["length"])
        return Response(ChosenSerializer(records(rows), many=True).data)


class Quiz(Choosing):
    @extend_schema(parameters=[QuizSerializer], responses=ChosenSerializer(many=True))
    def get(self, request: Request, course: int) -> Response:
        """The short quiz that removes the most doubt about these skills."""
        asked = self.checked(QuizSerializer, request.query_params)
        bank = question_bank(self.viewer, self.run("questions", "questions"))
        if set(skills := asked.get("skill") or bank.skills) - set(bank.skills):
            raise serializers.ValidationError({"skill": ["One of these has no answered question in the course."]})
        return Response(ChosenSerializer(records(bank.quiz(skills, asked["length"])), many=True).data)
