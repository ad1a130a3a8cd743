"""Any model's rows to lines of JSON and back, a batch at a time, the same on SQLite and PostgreSQL."""

import base64
import json
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from typing import IO, Any
from uuid import UUID

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

SAME_IN_JSON = (models.IntegerField, models.FloatField, models.BooleanField, models.CharField, models.TextField)
BATCH_ROWS = 2000


def models_after(migrations: Iterable[tuple[str, str]]) -> dict[str, type[models.Model]]:
    """The models as those migrations leave them, which need not be how today's code has them."""
    loader = MigrationLoader(None, replace_migrations=False)
    state = loader.project_state([migration for migration in migrations if migration in loader.graph.nodes])
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def stored_fields(model: type[models.Model]) -> dict[str, models.Field]:
    return {field.attname: field for field in model._meta.local_concrete_fields if not field.generated}


def dump(model: type[models.Model], out: IO[bytes]) -> int:
    rows = model._base_manager.order_by().values_list(*stored_fields(model)).iterator(BATCH_ROWS)
    count = 0
    while batch := list(islice(rows, BATCH_ROWS)):
        out.write(json.dumps(batch, default=as_text, separators=(",", ":")).encode() + b"\n")
        count += len(batch)
    return count


def as_text(value: object) -> str:
    """Unlike Django's JSON encoder, this keeps microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}")


def load(model: type[models.Model], columns: list[str], lines: Iterable[bytes]) -> int:
    fields = [stored_fields(model)[name] for name in columns]
    converters = [
        (position, partial(from_json, field))
        if isinstance(field, models.JSONField)
        else (position, lru_cache(BATCH_ROWS)(partial(from_text, field)))
        for position, field in enumerate(fields)
        if not isinstance(getattr(field, "target_field", field), SAME_IN_JSON)
    ]
    count = 0
    for line in lines:
        batch = json.loads(line)
        for position, convert in converters:
            for row in batch:
                row[position] = convert(row[position])
        insert(model, fields, batch)
        count += len(batch)
    return count


def from_text(field: models.Field, value: str | None) -> Any:
    return field.get_db_prep_save(field.to_python(value), connection)


def from_json(field: models.Field, value: Any) -> Any:
    return None if value is None and field.null else field.get_db_prep_value(value, connection)


def insert(model: type[models.Model], fields: list[models.Field], rows: list[list[Any]]) -> None:
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", rows)
