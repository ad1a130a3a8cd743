"""Runs: the stored results that pages read."""

import uuid
from collections.abc import Sequence
from typing import Any

import pandas as pd
from django.core.files.storage import default_storage
from django.db import models

from tutoring.models import Course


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

    @property
    def folder(self) -> str:
        return f"{self.course.folder}/runs/{self.key}"

    def table(self, name: str, /, columns: Sequence[str] | None = None, **equal: Any) -> pd.DataFrame:
        """Read some columns of a table, keeping the rows where each keyword's column has that value or list of values.

        `student` holds primary keys: pass the frame through `Viewer.label` before showing it.
        """
        filters = [(key, "in" if isinstance(value, list) else "==", value) for key, value in equal.items()]
        with default_storage.open(f"{self.folder}/{name}.parquet") as file:
            if any(test == "in" and not value for _, test, value in filters):
                return pd.read_parquet(file, columns=columns).iloc[:0]
            return pd.read_parquet(file, columns=columns, filters=filters or None)
