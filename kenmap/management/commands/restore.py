from pathlib import Path
from typing import Any

from django.core.exceptions import SuspiciousFileOperation
from django.core.management.base import BaseCommand, CommandError, CommandParser

from kenmap.backup import BackupError, summary
from kenmap.backup.restoring import restore_backup
from kenmap.launcher.preparation import sole_use_of_data_folder


class Command(BaseCommand):
    help = "Restore a backup onto an empty install, on SQLite or PostgreSQL, whichever it came from."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", type=Path, help="a file that `backup` wrote")

    def handle(self, source: Path, **options: Any) -> None:
        try:
            with sole_use_of_data_folder():
                manifest = restore_backup(source)
        except (BackupError, OSError, SuspiciousFileOperation) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {summary(manifest)}, as they were at {manifest['made'][:19]} UTC.")
