"""Changing materials and their uses, for pages and the API alike. A broken rule raises `ValidationError`."""

import re
from collections.abc import Iterable
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from tutoring.changes import data_changed
from tutoring.formats.dates import YEARS
from tutoring.formats.errors import quoted
from tutoring.formats.text import tidy_name
from tutoring.formats.uses import NO_WEB_ADDRESS, WEB_ADDRESS, web_address
from tutoring.models import Skill
from tutoring.models.materials import Material, MaterialUse


@transaction.atomic
def save_material(material: Material, skills: Iterable[Skill]) -> Material:
    material.title, material.kind = tidy_name(material.title), tidy_name(material.kind)
    material.link = web_address(material.link.strip())
    if not material.title:
        raise ValidationError({"title": "A material needs a title."})
    if material.course.materials.filter(title=material.title).exclude(pk=material.pk).exists():
        raise ValidationError({"title": "The course already has a material with this title."})
    if material.link and not re.fullmatch(WEB_ADDRESS, material.link):
        raise ValidationError({"link": f"{quoted(material.link)} {NO_WEB_ADDRESS}."})
    material.from_file = False
    material.save()
    material.skills.set(skills)
    data_changed(material.course)
    return material


@transaction.atomic
def delete_material(material: Material) -> None:
    material.delete()
    data_changed(material.course)


@transaction.atomic
def save_use(material: Material, student: int, time: datetime, replacing: MaterialUse | None = None) -> MaterialUse:
    """`student` is a primary key."""
    if not material.course.students.filter(pk=student).exists():
        raise ValidationError({"student": "The course has no such student."})
    if time.year not in YEARS:
        raise ValidationError({"time": "Check the year."})
    data_changed(material.course)
    if replacing is None:
        return material.uses.create(student_id=student, time=time)
    _copies(replacing).update(student=student, time=time)
    return material.uses.get(pk=replacing.pk)


@transaction.atomic
def delete_use(use: MaterialUse) -> None:
    _copies(use).delete()
    data_changed(use.material.course)


def _copies(use: MaterialUse) -> QuerySet[MaterialUse]:
    return MaterialUse.objects.filter(material=use.material_id, student=use.student_id, time=use.time)
