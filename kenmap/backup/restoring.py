"""Restore a backup, from this release or an earlier one, onto an empty install."""

import json
import shutil
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from kenmap.backup import FILES, FORMAT, MANIFEST, BackupError, counters, table_entry, tables

# An install that has never had an account or a course has nothing to lose.
SIGNS_OF_USE = (settings.AUTH_USER_MODEL.lower(), "tutoring.course")


def restore_backup(source: Path) -> dict[str, Any]:
    """Restore everything or nothing, and return the backup's manifest."""
    try:
        with ZipFile(source) as archive:
            manifest = read_manifest(archive)
            build_tables({(app, name) for app, name in manifest["migrations"]})
            restore_contents(archive, manifest)
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise BackupError(f"{source} is damaged, or is not a Kenmap backup: {error}") from error
    except DatabaseError as error:
        raise BackupError(f"Nothing was restored, because the database refused: {error}") from error
    call_command("migrate", verbosity=0)
    return manifest


def read_manifest(archive: ZipFile) -> dict[str, Any]:
    manifest = json.loads(archive.read(MANIFEST))
    known = MigrationLoader(None).disk_migrations
    if manifest["format"] > FORMAT or any((app, name) not in known for app, name in manifest["migrations"]):
        raise BackupError(f"This backup is from a later release ({manifest['version']}). Upgrade Kenmap first.")
    return manifest


def build_tables(migrations: set[tuple[str, str]]) -> None:
    """Give the database the tables that the backed-up one had."""
    recorder = MigrationRecorder(connection)
    applied = set(recorder.applied_migrations())
    present = tables.models_after(applied)
    if any(label in present and present[label]._base_manager.exists() for label in SIGNS_OF_USE):
        raise BackupError(
            "This install has accounts or courses already, and restoring would lose them. "
            "Set KENMAP_DATA_DIR to a new folder, and DATABASE_URL, if you use it, to an empty database."
        )
    if applied - migrations:
        with connection.schema_editor() as editor:
            for model in present.values():
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(model._meta.db_table)})
            recorder.flush()
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    wanted = [(step, backwards) for step, backwards in plan if (step.app_label, step.name) in migrations]
    executor.migrate(None, wanted)


def restore_contents(archive: ZipFile, manifest: dict[str, Any]) -> None:
    models = tables.models_after((app, name) for app, name in manifest["migrations"])
    written: list[Path] = []
    try:
        # Checked row by row, each row of a late table would make SQLite search the tables that point to it.
        with connection.constraint_checks_disabled(), transaction.atomic():
            names = [model._meta.db_table for model in models.values()]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
            for label, model in models.items():
                expected = manifest["tables"][label]
                with archive.open(table_entry(label)) as entry:
                    if tables.load(model, expected["columns"], entry) != expected["rows"]:
                        raise ValueError(f"rows of {label} are missing")
                if expected["last_key"]:
                    counters.write(model, expected["last_key"])
            connection.check_constraints()
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE")
            restore_files(archive, manifest["files"], written)
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        raise


def restore_files(archive: ZipFile, expected: int, written: list[Path]) -> None:
    names = [name for name in archive.namelist() if name.startswith(FILES) and not name.endswith("/")]
    if len(names) < expected:
        raise ValueError("files are missing")
    for name in names:
        # The storage refuses a name that leads out of its folder.
        path = Path(default_storage.path(name.removeprefix(FILES)))
        if not path.exists():
            written.append(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(name) as entry, path.open("wb") as file:
            shutil.copyfileobj(entry, file)
