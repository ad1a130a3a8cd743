"""All that is held on one student, found by following the models, so that a new model cannot be forgotten."""

import json
from collections.abc import Iterator
from typing import Any

import pandas as pd
from django.core.files.storage import default_storage
from django.db import models
from django.utils.text import slugify
from pyarrow import parquet

from analytics.analyses import ANALYSES
from analytics.models import Run
from analytics.runs.store import latest_run
from tutoring.models import Student, Upload, User


def dependants(model: type[models.Model] = Student, path: str = "") -> Iterator[tuple[type[models.Model], str]]:
    """Each model whose rows lead to a student, however indirectly, with the lookup that takes it there."""
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.related_model is not model:
            lookup = f"{relation.field.name}__{path}".removesuffix("__")
            yield relation.related_model, lookup
            yield from dependants(relation.related_model, lookup)


def table_name(model: type[models.Model]) -> str:
    return slugify(str(model._meta.verbose_name_plural))


def stored_tables(student: Student) -> dict[str, pd.DataFrame]:
    """Every stored row, those that a later upload replaced included."""
    lookups: dict[type[models.Model], models.Q] = {Student: models.Q(pk=student.pk)}
    for model, lookup in dependants():
        lookups[model] = lookups.get(model, models.Q()) | models.Q(**{lookup: student})
    return {table_name(model): _frame(model._default_manager.filter(rows)) for model, rows in lookups.items()}


def computed_tables(student: Student) -> dict[str, pd.DataFrame]:
    """The student's rows in the latest run of each analysis."""
    runs = filter(None, (latest_run(student.course, kind, frozenset()) for kind in ANALYSES))
    return {
        f"{run.kind}-{name}": run.table(name, student=student.pk).assign(student=student.code)
        for run in runs
        for name in run.tables
        if name not in ANALYSES[run.kind].copies and _about_students(run, name)
    }


def _about_students(run: Run, name: str) -> bool:
    with default_storage.open(f"{run.folder}/{name}.parquet") as file:
        return "student" in parquet.read_schema(file).names


def _frame(rows: models.QuerySet) -> pd.DataFrame:
    fields = rows.model._meta.concrete_fields
    lookups = [_readable(field) for field in fields]
    frame = pd.DataFrame(
        list(rows.order_by("pk").values_list(*lookups)), columns=[f.name for f in fields], dtype=object
    )
    for field in fields:
        if field.name == "time" and isinstance(field, models.IntegerField):
            frame["time"] = pd.to_datetime(frame.time.astype("Int64"), unit="us", utc=True)
        elif isinstance(field, models.JSONField):
            frame[field.name] = [json.dumps(value, ensure_ascii=False) for value in frame[field.name]]
    return frame.infer_objects()


def _readable(field: Any) -> str:
    """Another record goes by its ID, name or title where it has one, and otherwise by its number."""
    names = {other.name for other in field.related_model._meta.concrete_fields} if field.is_relation else set()
    # An account's name is another person's, and a file's name may be.
    if field.related_model in (Upload, User):
        return field.name
    return next((f"{field.name}__{name}" for name in ("code", "name", "title") if name in names), field.name)
