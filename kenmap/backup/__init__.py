"""Backups: one zip file that any database can be restored from.

manifest.json        the format, the migrations that were applied, and each table's columns, number of rows and last key
tables/MODEL.jsonl   a table; each line is a JSON list of rows
files/...            the stored files
"""

from typing import Any

FORMAT = 1
MANIFEST = "manifest.json"
FILES = "files/"


class BackupError(Exception):
    """A backup cannot be made or restored. The message says why."""


def table_entry(label: str) -> str:
    return f"tables/{label}.jsonl"


def summary(manifest: dict[str, Any]) -> str:
    return f"{sum(table['rows'] for table in manifest['tables'].values()):,} rows and {manifest['files']:,} files"
