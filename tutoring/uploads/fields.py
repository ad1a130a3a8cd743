"""Reading and setting fields of many students, questions or skills, as plain JSON values.

A student's `section` is its name, and a question's `skills` are a sorted list of primary keys.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from tutoring.models import Course, Question, Skill, Student
from tutoring.uploads.names import Named, among, batches

Values = dict[str, Any]
Tag = Question.skills.through
BLANK: dict[type[Named], Values] = {
    Student: {"name": "", "section": "", "consent": None, "withdrawn": False, "attributes": {}},
    Question: {"name": "", "assessment": "", "excluded": False, "skills": []},
    Skill: {"unit": ""},
}


def read(model: type[Named], pks: Collection[int]) -> dict[int, Values]:
    names = [name for name in BLANK[model] if name != "skills"]
    rows = model.objects.values_list("pk", *("section__name" if name == "section" else name for name in names))
    found = {
        pk: BLANK[model] | {name: value for name, value in zip(names, values, strict=True) if value is not None}
        for pk, *values in among(rows, "pk", pks)
    }
    if model is Question:
        for question, skill in among(Tag.objects.order_by("skill").values_list("question", "skill"), "question", found):
            found[question]["skills"] = [*found[question]["skills"], skill]
    return found


def write(course: Course, model: type[Named], values: Mapping[int, Values]) -> None:
    set_skills({pk: fields["skills"] for pk, fields in values.items() if "skills" in fields})
    alike: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    for pk, fields in zip(values, columns(course, list(values.values())), strict=True):
        if fields:
            alike[tuple(fields)].append(model(pk=pk, **fields))
    for names, rows in alike.items():
        model.objects.bulk_update(rows, names, batch_size=200)


def columns(course: Course, values: Collection[Values]) -> list[Values]:
    """The values as the model's own table takes them. Sections are made as needed."""
    names = {fields.get("section") for fields in values} - {None, ""}
    sections = {name: course.sections.get_or_create(name=name)[0] for name in sorted(names, key=str)}
    return [
        {name: sections.get(value) if name == "section" else value for name, value in row.items() if name != "skills"}
        for row in values
    ]


def set_skills(skills: Mapping[int, Collection[int]]) -> None:
    """Replace the skills of these questions. Skills that have been deleted meanwhile are passed over."""
    present = set(among(Skill.objects.values_list("pk", flat=True), "pk", set().union(*skills.values())))
    for batch in batches(skills):
        Tag.objects.filter(question__in=batch).delete()
        Tag.objects.bulk_create(
            Tag(question_id=question, skill_id=skill) for question in batch for skill in present & {*skills[question]}
        )
