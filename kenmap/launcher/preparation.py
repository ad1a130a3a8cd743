"""Bring the database and the static files up to date with the code."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from kenmap.backup.writing import clear_after_killed_backup
from kenmap.celery import app
from tutoring import jobs
from tutoring.accounts import links

# Files in libraries' static folders that no page loads.
UNUSED = ["*.map", "datasets", "templates", "widgetbundle.js", "redoc"]


@contextmanager
def sole_use_of_data_folder() -> Iterator[None]:
    try:
        lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"Kenmap is already running on the data folder {settings.DATA_DIR}. "
            "Stop that one first, or set KENMAP_DATA_DIR to another folder."
        ) from None
    with lock:
        yield


def is_migrated() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database: {error}") from error
    loader = executor.loader
    if any(app in loader.migrated_apps for app, _ in loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise CommandError("The database was last used by a later release of Kenmap. Upgrade to that release.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


def require_migrated() -> None:
    if not is_migrated():
        raise CommandError("The database is not ready for this release. Run `kenmap prepare` first.")


def prepare_data() -> None:
    if not is_migrated():
        call_command("migrate", verbosity=0)
    call_command("clearsessions")
    clear_after_killed_backup()
    if app.conf.broker_url.startswith("sqla"):
        # Workers that start together would trip over each other in making the broker's tables.
        with app.connection_for_write() as broker:
            for queue in (jobs.FAST, jobs.SLOW):
                broker.default_channel.queue_declare(queue)


def collect_static_files() -> None:
    """Copy and compress the static files into the data folder, if any has changed since the last time."""
    digest = hashlib.sha256()
    for name, source in sorted(
        (name, storage.path(name)) for finder in get_finders() for name, storage in finder.list(UNUSED)
    ):
        digest.update(name.encode() + Path(source).read_bytes())
    stamp = settings.STATIC_ROOT / "sources.sha256"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED, verbosity=0)
            stamp.write_text(digest.hexdigest())


def invitation(address: str) -> str:
    """The link that creates the first admin, while there is none."""
    if not links.needs_first_admin():
        return ""
    return f"\nCreate the first admin with this one-time link:\n\n    {address}{links.setup_path()}\n\n"
