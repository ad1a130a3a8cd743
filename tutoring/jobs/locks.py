"""Proof that a job's worker is alive: a lock that it holds, and that is let go however the worker ends.

Unlike a heartbeat, a lock is not fooled by a long transaction, a busy processor or a laptop that sleeps.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout


def try_lock(job_id: int) -> AbstractContextManager[bool]:
    """Hold the job's lock for a `with` block, whose value is False if someone else has it."""
    return _advisory_lock(job_id) if connection.vendor == "postgresql" else _file_lock(job_id)


@contextmanager
def _advisory_lock(job_id: int) -> Iterator[bool]:
    with connection.cursor() as cursor:
        # Without probes, PostgreSQL would take hours to notice that a worker's machine has gone.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3")
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [job_id])
        (won,) = cursor.fetchone()
    try:
        yield won
    finally:
        if won:
            # A lost connection has let go already.
            with suppress(Error), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [job_id])


@contextmanager
def _file_lock(job_id: int) -> Iterator[bool]:
    """All who share an SQLite database are on one machine, and share its data folder."""
    path = settings.DATA_DIR / "running" / f"{job_id}.lock"
    try:
        lock = FileLock(path).acquire(blocking=False)
    except Timeout:
        yield False
        return
    with lock:
        try:
            yield True
        finally:
            with suppress(OSError):
                path.unlink()
