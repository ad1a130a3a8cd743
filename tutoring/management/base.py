"""What all commands on files share: `--out`, and errors that name their cause."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tutoring.formats.errors import InputError
from tutoring.formats.export import csv_chunks, xlsx_bytes


class FileCommand(BaseCommand):
    """Subclasses add their arguments and implement `result`."""

    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--out", type=Path, metavar="FILE", help="write here instead of to standard output")
        return parser

    def result(self, **options: Any) -> pd.DataFrame | dict[str, Any]:
        """A table, which is written as CSV or XLSX, or a document, which is written as JSON."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            chunks = _encoded(self.result(**options), options["out"])
            if options["out"]:
                with open(options["out"], "wb") as file:
                    file.writelines(chunks)
            elif hasattr(self.stdout, "buffer"):
                # Past the console's own encoding, which on Windows cannot hold every name.
                self.stdout.buffer.writelines(chunks)
            else:
                self.stdout.write(b"".join(chunks).decode(), ending="")
        except BrokenPipeError:
            # The reader, such as `head`, has all that it wants.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stdout.fileno())
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}." if error.filename else error) from error
        except InputError as error:
            raise CommandError(error) from error


def _encoded(result: pd.DataFrame | dict[str, Any], out: Path | str | None) -> Iterable[bytes]:
    if isinstance(result, dict):
        return [f"{json.dumps(result, indent=2)}\n".encode()]
    if str(out).lower().endswith(".xlsx"):
        return [xlsx_bytes({"Kenmap": result})]
    return csv_chunks(result)
