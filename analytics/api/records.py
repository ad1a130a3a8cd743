"""Skills, questions, students, study materials and their uses."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.api.base import READING, CourseView, Name, Time, assigned
from analytics.api.work import JobSerializer
from analytics.privacy.erasure import request_erasure
from tutoring.formats.text import tidy_name
from tutoring.materials import editing
from tutoring.materials.store import counted_uses
from tutoring.models import Material, MaterialUse, Question, Section, Skill, Student
from tutoring.records import rules
from tutoring.tagging.rules import skills_named


@extend_schema_field(serializers.ListField(child=Name()))
class SkillNames(serializers.ListField):
    def __init__(self) -> None:
        super().__init__(child=Name(), required=False, max_length=100, help_text="By name. New ones are made")

    def to_representation(self, skills: Any) -> list[str]:
        return sorted(skill.name for skill in skills.all())


class SkillSerializer(serializers.ModelSerializer):
    name, unit = Name(), Name(optional=True)

    class Meta:
        model = Skill
        fields = ["id", "name", "unit"]


class QuestionSerializer(serializers.ModelSerializer):
    name, assessment, skills = Name(), Name(optional=True), SkillNames()

    class Meta:
        model = Question
        fields = ["id", "name", "assessment", "skills", "excluded"]


class StudentSerializer(serializers.ModelSerializer):
    code = Name(help_text="The student's ID in your files. Answers and results call it `student`")
    name, section = Name(optional=True), Name(optional=True, allow_null=True)

    class Meta:
        model = Student
        fields = ["id", "code", "name", "section", "withdrawn", "consent", "attributes"]
        read_only_fields = ["attributes"]


class MaterialSerializer(serializers.ModelSerializer):
    title, kind, skills = Name(), Name(optional=True), SkillNames()

    class Meta:
        model = Material
        fields = ["id", "title", "kind", "link", "skills"]


class UseSerializer(serializers.ModelSerializer):
    student, material, time = Name(source="student.code"), Name(source="material.title"), Time()

    class Meta:
        model = MaterialUse
        fields = ["id", "student", "material", "time"]


class Records(CourseView, viewsets.ModelViewSet):
    """`store` hands a new or changed record to the rules that the pages use too."""

    def store(self, record: Any, values: dict[str, Any]) -> Any:
        raise NotImplementedError

    @transaction.atomic
    def perform_create(self, serializer: Any) -> None:
        record = serializer.instance or serializer.Meta.model(course=self.viewer.course)
        serializer.instance = self.store(record, dict(serializer.validated_data))

    perform_update = perform_create

    def perform_destroy(self, record: Any) -> None:
        rules.delete_record(self.viewer.user, record)

    def skills(self, record: Question | Material, values: dict[str, Any]) -> list[Skill]:
        """Takes the names out of `values`. Without any, the record keeps its skills."""
        if "skills" not in values:
            return list(record.skills.all()) if record.pk else []
        pks = skills_named(self.viewer.course, sorted(set(map(tidy_name, values.pop("skills")))))
        return list(Skill.objects.filter(pk__in=pks.values()))


class Skills(Records):
    """Deleting a skill keeps its questions."""

    queryset, serializer_class, open_methods = Skill.objects.all(), SkillSerializer, READING
    filterset_fields = search_fields = ["name", "unit"]

    def store(self, record: Skill, values: dict[str, Any]) -> Skill:
        return rules.save_skill(assigned(record, values))


class Questions(Records):
    """Deleting a question deletes its answers. `excluded` only leaves them out of the estimates."""

    queryset, serializer_class = Question.objects.prefetch_related("skills"), QuestionSerializer
    filterset_fields, search_fields = ["name", "assessment", "excluded", "skills__name"], ["name", "assessment"]

    def store(self, record: Question, values: dict[str, Any]) -> Question:
        skills = self.skills(record, values)
        return rules.save_question(assigned(record, values), skills)


class Students(Records):
    """Students with their names. Researchers read `roster/` instead."""

    queryset, serializer_class = Student.objects.select_related("section"), StudentSerializer
    filterset_fields, search_fields = ["code", "section__name", "withdrawn", "consent"], ["code", "name"]

    def store(self, record: Student, values: dict[str, Any]) -> Student:
        if "section" in values:
            name, course = tidy_name(values["section"] or ""), self.viewer.course
            known = course.sections.filter(name=name).first()
            values["section"] = (known or rules.save_section(Section(course=course, name=name))) if name else None
        return rules.save_student(self.viewer.user, assigned(record, values))

    @extend_schema(responses={202: JobSerializer})
    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Erase all that is held on the student, in a job."""
        return Response(JobSerializer(request_erasure(self.viewer.user, self.get_object())).data, 202)


class Materials(Records):
    """Study materials. Deleting one deletes its uses."""

    queryset, serializer_class, open_methods = Material.objects.prefetch_related("skills"), MaterialSerializer, READING
    filterset_fields, search_fields = ["title", "kind", "skills__name"], ["title"]

    def store(self, record: Material, values: dict[str, Any]) -> Material:
        skills = self.skills(record, values)
        return editing.save_material(assigned(record, values), skills)

    def perform_destroy(self, record: Material) -> None:
        editing.delete_material(record)


class Uses(Records):
    """Which student used which material, and when. A use that is sent twice counts once."""

    queryset, serializer_class = MaterialUse.objects.select_related("student", "material"), UseSerializer
    filterset_fields, course_field = ["student__code", "material__title"], "material__course"
    http_method_names = ["get", "post", "delete", "head", "options"]

    def filter_queryset(self, rows: Any) -> Any:
        return super().filter_queryset(rows.filter(pk__in=counted_uses(self.viewer.course).values("pk")))

    def perform_create(self, serializer: Any) -> None:
        course, values = self.viewer.course, serializer.validated_data
        material = get_object_or_404(course.materials, **values["material"])
        student = get_object_or_404(course.students, **values["student"])
        stored = counted_uses(course).filter(material=material, student=student, time=values["time"]).first()
        serializer.instance = stored or editing.save_use(material, student.pk, values["time"])

    def perform_destroy(self, record: MaterialUse) -> None:
        editing.delete_use(record)
