"""Giving skills to many questions at once."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet

from tutoring.changes import data_changed
from tutoring.formats.text import SKILL_SEPARATOR, join_skills
from tutoring.models import Course, Question, Skill
from tutoring.records.rules import save_skill
from tutoring.uploads import fields
from tutoring.uploads.names import known


def untagged(course: Course) -> QuerySet[Question]:
    return course.questions.filter(skills=None, excluded=False)


def skills_named(course: Course, names: list[str]) -> dict[str, int]:
    """The primary key of each skill. Those that the course lacks are made."""
    found = known(course, Skill, names)
    return found | {name: save_skill(Skill(course=course, name=name)).pk for name in names if name not in found}


@transaction.atomic
def tag(course: Course, skills: Mapping[int, str], keep: bool = False) -> int:
    """Give each question its skills, joined as in a file, beside those that it has or in their place."""
    data_changed(course)
    names = {pk: list(filter(None, join_skills(text).split(SKILL_SEPARATOR))) for pk, text in skills.items()}
    pks = skills_named(course, sorted({name for each in names.values() for name in each}))
    before = fields.read(Question, names)
    fields.set_skills(
        {pk: [*map(pks.__getitem__, names[pk]), *(old["skills"] if keep else ())] for pk, old in before.items()}
    )
    return len(before)


def tag_by_quiz(course: Course) -> int:
    """Each quiz or assignment becomes the skill of its questions that have none."""
    return tag(course, dict(untagged(course).exclude(assessment="").values_list("pk", "assessment")))
