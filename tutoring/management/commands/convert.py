from pathlib import Path
from typing import Any

import pandas as pd
from django.core.management.base import CommandParser

from tutoring.formats.answers import COLUMNS
from tutoring.formats.export import csv_bytes
from tutoring.management.base import FileCommand
from tutoring.management.inputs import add_reading_options, load_reading


class Command(FileCommand):
    help = "Turn any system's export into the plain answers file: one row for each answer."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("answers", type=Path, metavar="ANSWERS")
        parser.add_argument("--skipped", type=Path, metavar="FILE", help="list every skipped row here, with its reason")
        add_reading_options(parser)

    def result(self, **options: Any) -> pd.DataFrame:
        reading = load_reading(options["answers"], options)
        if options["skipped"]:
            Path(options["skipped"]).write_bytes(csv_bytes(reading.skipped))
        return reading.answers[list(COLUMNS)]
