"""What all commands on files share: `--out`, and errors that name their cause."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tutoring.formats.errors import InputError


class FileCommand(BaseCommand):
    """Subclasses add their arguments and implement `result`."""

    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--out", type=Path, metavar="FILE", help="write here instead of to standard output")
        return parser

    def result(self, **options: Any) -> pd.DataFrame | dict[str, Any]:
        """A table, which is written as CSV, or a document, which is written as JSON."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = self.result(**options)
            text = json.dumps(result, indent=2) + "\n" if isinstance(result, dict) else result.to_csv(index=False)
            if options["out"]:
                options["out"].write_text(text, encoding="utf-8", newline="")
            else:
                self.stdout.write(text, ending="")
        except (InputError, OSError) as error:
            raise CommandError(error) from error
