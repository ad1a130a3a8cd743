"""Finding students, questions and skills by the names that files give them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from tutoring.models import Course, Question, Skill, Student
from tutoring.models.uploads import OldName

Named = Student | Question | Skill
AT_ONCE = 2_000


def label(model: type[Named]) -> str:
    """The field of a `Mention` or an `OldName` that points at this model."""
    return model.__name__.lower()


def name_field(model: type[Named]) -> str:
    return "code" if model is Student else "name"


def batches[Item](items: Iterable[Item], size: int = AT_ONCE) -> Iterator[Sequence[Item]]:
    whole = list(items)
    return (whole[start : start + size] for start in range(0, len(whole), size))


def among(rows: QuerySet, field: str, values: Iterable[Any]) -> Iterator[Any]:
    """The rows whose `field` is one of `values`, which may be more than one query can hold."""
    return (row for batch in batches(values) for row in rows.filter(**{f"{field}__in": batch}))


def known(course: Course, model: type[Named], names: Collection[str]) -> dict[str, int]:
    """The primary key for each of these names that the course has, or had before a merge or a renaming."""
    field, wanted = name_field(model), set(names)
    found = dict(among(model.objects.filter(course=course).values_list(field, "pk"), field, wanted))
    if len(found) == len(wanted):
        return found
    old = dict(course.old_names.exclude(**{label(model): None}).order_by("pk").values_list("name", label(model)))
    found = {name: old[name] for name in wanted if name in old} | found
    if model is Skill:
        # Another letter case is the same skill, unless the file itself tells the two apart.
        spellings = (old | dict(course.skills.values_list("name", "pk"))).items()
        folded = {name.casefold(): pk for name, pk in spellings if name not in wanted}
        found = {name: folded[name.casefold()] for name in wanted if name.casefold() in folded} | found
    return found


def keep_old_name(renamed: Named, old_name: str) -> None:
    """Have later files that use `old_name` land on this student, question or skill."""
    if old_name != getattr(renamed, name_field(type(renamed))):
        OldName.objects.create(course_id=renamed.course_id, name=old_name, **{label(type(renamed)): renamed})
