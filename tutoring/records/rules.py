"""Saving and deleting sections, students, skills and questions. Students are deleted by erasure alone."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from tutoring import audit
from tutoring.changes import data_changed
from tutoring.formats.text import SKILL_SEPARATOR, student_id, tidy_name
from tutoring.models import Question, Section, Skill, Student, User
from tutoring.uploads.names import keep_old_name

# Well above any real name, and within what a PostgreSQL index takes.
LONGEST_BYTES = 2000


@transaction.atomic
def save_section(section: Section) -> Section:
    return _save(section, "name")


@transaction.atomic
def save_student(user: User, student: Student) -> Student:
    if student.section and student.section.course_id != student.course_id:
        raise ValidationError({"section": "That section belongs to another course."})
    student.code = student_id(student.code)
    before = Student.objects.filter(pk=student.pk).values_list("consent", flat=True).first()
    if student.consent != before:
        audit.record(user, "consent changed", student.course, "One student")
    return _save(student, "code", "name")


@transaction.atomic
def save_skill(skill: Skill) -> Skill:
    if SKILL_SEPARATOR in skill.name or skill.name.strip().startswith("~") or skill.name.strip().endswith("~"):
        why = f"A name cannot hold {SKILL_SEPARATOR}, or start or end with ~, which separates skills in files."
        raise ValidationError({"name": why})
    return _save(skill, "name", "unit")


@transaction.atomic
def save_question(question: Question, skills: Collection[Skill] | None = None) -> Question:
    """Its skills stay as they are unless `skills` is given."""
    if any(skill.course_id != question.course_id for skill in skills or ()):
        raise ValidationError({"skills": "A skill belongs to another course."})
    _save(question, "name", "assessment")
    if skills is not None:
        question.skills.set(skills)
    return question


@transaction.atomic
def delete_record(user: User, record: Section | Skill | Question) -> None:
    """A section's students and a skill's questions stay. A question takes its answers with it."""
    data_changed(record.course)
    audit.record(user, f"{record._meta.verbose_name} deleted", record.course, f"#{record.pk}")
    record.delete()


def _save[Record: (Section, Student, Skill, Question)](record: Record, unique: str, *texts: str) -> Record:
    """Texts are tidied as the readers tidy them, so that a later file finds this record."""
    for field in (unique, *texts):
        setattr(record, field, text := tidy_name(getattr(record, field)))
        if len(text.encode()) > LONGEST_BYTES:
            raise ValidationError({field: f"This is longer than the limit of {LONGEST_BYTES:,} bytes."})
    record.clean_fields()
    # First, because it locks the course: two people cannot then take one name at once.
    data_changed(record.course)
    records = type(record).objects.filter(course=record.course)
    if records.exclude(pk=record.pk).filter(**{unique: getattr(record, unique)}).exists():
        raise ValidationError({unique: f"Another {record._meta.verbose_name} of this course already has this."})
    old_name = records.filter(pk=record.pk).values_list(unique, flat=True).first()
    record.save()
    if old_name and not isinstance(record, Section):
        keep_old_name(record, old_name)
    return record
