"""Runs: the stored results that pages read."""

import uuid
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from django.core.files.storage import default_storage
from django.db import models

from tutoring.models import Course

SMALL_FILE = 500_000


class Run(models.Model):
    """One analysis of one version of a course's data. It never changes. Its tables are Parquet files."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=40)
    # A digest of the students who were left out for lack of consent; empty when nobody was.
    cohort = models.CharField(max_length=64, blank=True)
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    data_version = models.BigIntegerField()
    version = models.CharField(max_length=20)
    settings = models.JSONField()
    seed = models.IntegerField()
    tables = models.JSONField()
    summary = models.JSONField()

    def __hash__(self) -> int:
        """Primary keys can come round again after a restore, and `memo` must not take one run for another."""
        return hash(self.key)

    @property
    def folder(self) -> str:
        return f"{self.course.folder}/runs/{self.key}"

    def table(self, name: str, /, columns: Sequence[str] | None = None, **equal: Any) -> pd.DataFrame:
        """Read some columns of a table, keeping the rows where each keyword's column has that value or list of values.

        `student` holds primary keys: pass the frame through `Viewer.label` before showing it.
        """
        path = f"{self.folder}/{name}.parquet"
        filters = [(key, "in" if isinstance(value, list) else "==", value) for key, value in equal.items()]
        if any(test == "in" and not value for _, test, value in filters):
            return self.table(name, columns).iloc[:0]
        if default_storage.size(path) <= SMALL_FILE:
            table = _recent(path)
        elif ("student", "==") in (each[:2] for each in filters):
            table = _recent(path, int(equal["student"]))
        else:
            table, filters = _read(path, columns, filters), []
        if filters:
            table = table.filter(pq.filters_to_expression(filters))
        return (table.select(list(columns)) if columns else table).to_pandas(use_threads=False)


def _read(path: str, columns: Sequence[str] | None, filters: list[Any]) -> pa.Table:
    with default_storage.open(path) as file:
        return pq.read_table(file, columns=columns and list(columns), filters=filters or None)


@lru_cache(128)
def _recent(path: str, student: int | None = None) -> pa.Table:
    """A small table, or one student's rows of a large one."""
    return _read(path, None, [] if student is None else [("student", "==", student)])
