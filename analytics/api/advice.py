"""The roster as the caller may see it, and advice that depends on what they ask."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.advice.forms import LONGEST_QUIZ
from analytics.advice.questions import next_for, question_bank
from analytics.api.base import READING, CourseView, Name, records
from analytics.models import Run
from analytics.runs.store import filled_run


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

    def run(self, kind: str) -> Run:
        if run := filled_run(self.viewer, kind):
            return run
        raise Http404("This has not been computed yet, or the course has no data for it.")


class NextQuestions(Choosing):
    @extend_schema(parameters=[NextSerializer], responses=ChosenSerializer(many=True))
    def get(self, request: Request, course: int) -> Response:
        """The questions that would tell most about one student, of those that they have not met."""
        asked, people = self.checked(NextSerializer, request.query_params), self.viewer.people
        if (found := people.index[people.code == asked["student"]]).empty:
            raise Http404("No such student.")
        rows = next_for(self.viewer, self.run("questions"), self.run("estimates"), int(found[0]), asked["length"])
        return Response(ChosenSerializer(records(rows), many=True).data)


class Quiz(Choosing):
    @extend_schema(parameters=[QuizSerializer], responses=ChosenSerializer(many=True))
    def get(self, request: Request, course: int) -> Response:
        """The short quiz that removes the most doubt about these skills."""
        asked = self.checked(QuizSerializer, request.query_params)
        bank = question_bank(self.viewer, self.run("questions"))
        if set(skills := asked.get("skill") or bank.skills) - set(bank.skills):
            raise serializers.ValidationError({"skill": ["One of these has no answered question in the course."]})
        return Response(ChosenSerializer(records(bank.quiz(skills, asked["length"])), many=True).data)
