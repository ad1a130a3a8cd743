"""Writing and deleting rows by the million, in transactions short enough for the site to stay usable."""

import io
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from django.db import connection, transaction
from django.db.models import Max, QuerySet

from tutoring.models import Answer, Course, Upload
from tutoring.models.answers import Repeats

ROWS_AT_ONCE = 25_000
ROWS_PER_STATEMENT = 250
# A file's last answers, this many, are written last. So the primary key finds them, with no index on `position`.
NEWEST = 1000
# SQLite does not queue writers: one that is waiting looks again every tenth of a second. It needs a gap to find.
WORK_SECONDS, PAUSE_SECONDS = 1.0, 0.11
_last_pause = 0.0


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of a long series of transactions. Between them, other writers get their turn."""
    global _last_pause
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        worked = time.monotonic() - _last_pause
        if WORK_SECONDS < worked < 3 * WORK_SECONDS:
            time.sleep(PAUSE_SECONDS)
        if worked > WORK_SECONDS:
            _last_pause = time.monotonic()
    with transaction.atomic():
        yield


def insert(rows: pd.DataFrame) -> None:
    """Add answers. The columns are the table's own; one that is left out gets its default."""
    table, names = Answer._meta.db_table, ", ".join(map(connection.ops.quote_name, rows.columns))
    # The driver's own errors become Django's, by which a job knows to try again.
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            text = io.BytesIO()
            columns = pa.Table.from_pandas(rows, preserve_index=False)
            pyarrow.csv.write_csv(columns, text, pyarrow.csv.WriteOptions(include_header=False))
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN (FORMAT csv)") as copy:
                copy.write(text.getvalue())
            return
        cells = np.column_stack([column.to_numpy(dtype=object, na_value=None) for _, column in rows.items()])
        marks = f"({','.join('?' * rows.shape[1])})"
        for start in range(0, len(cells), ROWS_PER_STATEMENT):
            block = cells[start : start + ROWS_PER_STATEMENT]
            sql = f"INSERT INTO {table} ({names}) VALUES {','.join([marks] * len(block))}"
            connection.connection.execute(sql, block.ravel().tolist())


def delete_rows(rows: QuerySet) -> None:
    while True:
        with short_transaction():
            if not rows.model._base_manager.filter(pk__in=rows.values("pk")[:ROWS_AT_ONCE]).delete()[0]:
                return


def lock(course: Course) -> None:
    """Hold back other writers of this course's answers until the transaction ends."""
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)


@transaction.atomic
def reserve_positions(upload: Upload, count: int) -> int:
    """The first of `count` positions that come after all others in the course."""
    lock(upload.course)
    last = upload.course.uploads.aggregate(last=Max("last_position"))["last"]
    Upload.objects.filter(pk=upload.pk).update(last_position=last + count)
    return last + 1


def keep_repeats(upload: Upload, ids: np.ndarray) -> None:
    if len(ids):
        steps = np.diff(np.sort(ids), prepend=0).astype("<i8")
        Repeats.objects.create(upload=upload, packed=zlib.compress(steps.tobytes(), 1))


def repeats_of(upload: Upload) -> np.ndarray:
    stored = Repeats.objects.filter(upload=upload).first()
    return np.frombuffer(zlib.decompress(stored.packed) if stored else b"", "<i8").cumsum()
