from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from kenmap.backup import BackupError, summary
from kenmap.backup.writing import write_backup


class Command(BaseCommand):
    help = "Write the database and the stored files to one zip file. The site can keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", type=Path, help="a new file, or a folder in which to make one named by the time")

    def handle(self, target: Path, **options: Any) -> None:
        if target.is_dir():
            target /= f"kenmap-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        if not target.parent.is_dir():
            raise CommandError(f"There is no folder {target.parent}.")
        try:
            manifest = write_backup(target)
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Backed up {summary(manifest)} to {target}")
