"""Make a backup of one moment, while the site goes on working."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock, Timeout

import kenmap
from kenmap.backup import FILES, FORMAT, MANIFEST, BackupError, counters, table_entry, tables


def write_backup(target: Path) -> dict[str, Any]:
    """Write the backup, which appears whole or not at all, and return its manifest."""
    if target.exists():
        raise BackupError(f"{target} exists already. Choose another name.")
    with TemporaryDirectory(prefix=".unfinished-backup-", dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                manifest = fill(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(target)
    return manifest


def fill(archive: ZipFile) -> dict[str, Any]:
    with holding_folder() as held:
        # A file that the snapshot's rows name is there just before it or just after it, whatever is deleted later.
        hold_files(held)
        with snapshot():
            migrations = sorted(MigrationRecorder(connection).applied_migrations())
            if not migrations:
                raise BackupError("There is nothing to back up. Check KENMAP_DATA_DIR and DATABASE_URL.")
            hold_files(held)
            contents = {}
            for label, model in tables.models_after(migrations).items():
                with archive.open(table_entry(label), "w", force_zip64=True) as entry:
                    rows = tables.dump(model, entry)
                contents[label] = {
                    "columns": list(tables.stored_fields(model)),
                    "rows": rows,
                    "last_key": counters.read(model),
                }
        names = file_names(held)
        for name in names:
            archive.write(held / name, FILES + name.as_posix())
    manifest = {
        "format": FORMAT,
        "version": kenmap.__version__,
        "made": timezone.now().isoformat(),
        "migrations": migrations,
        "tables": contents,
        "files": len(names),
    }
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and no writer has to wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@contextmanager
def holding_folder(timeout: float = -1) -> Iterator[Path]:
    folder = settings.DATA_DIR / "backup-in-progress"
    with FileLock(settings.DATA_DIR / "backup.lock", timeout=timeout):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def clear_after_killed_backup() -> None:
    """What it held on to may have been erased from the site since."""
    with suppress(Timeout), holding_folder(timeout=0):
        pass


def hold_files(held: Path) -> None:
    """Give each stored file a second name, which takes no time or room and keeps it if the site deletes it."""
    stored = Path(settings.MEDIA_ROOT)
    for name in file_names(stored):
        (held / name).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            try:
                os.link(stored / name, held / name)
            except OSError:
                if not (held / name).exists() or not (held / name).samefile(stored / name):
                    copy_over(stored / name, held / name)


def copy_over(source: Path, target: Path) -> None:
    """For a file system without links. `target` may be a link to an older file, so it is replaced, not written to."""
    shutil.copyfile(source, draft := target.with_name(target.name + ".copy"))
    draft.replace(target)


def file_names(folder: Path) -> list[Path]:
    return sorted(Path(parent, name).relative_to(folder) for parent, _, names in os.walk(folder) for name in names)
