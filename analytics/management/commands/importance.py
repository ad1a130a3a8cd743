from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd

from analytics.methods.dialogs.importance import RESAMPLES, importance
from tutoring.formats.errors import InputError
from tutoring.formats.tables import read_table
from tutoring.formats.text import among
from tutoring.formats.values import MISSING, numbers
from tutoring.management.base import FileCommand

MAX_RESAMPLES = 100_000


class Command(FileCommand):
    help = "Share a regression's R² among its predictors: LMG and Pratt, with 90% bootstrap intervals."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("table", type=Path, metavar="TABLE", help="a table of numbers, with a column for each variable")
        add("--outcome", required=True, metavar="COLUMN")
        add("--predictors", nargs="+", default=[], metavar="COLUMN", help="default: every other column of numbers")
        add("--resamples", type=int, default=RESAMPLES)
        add("--seed", type=int, default=0)
        add("--sheet", default="", metavar="NAME", help="a workbook's sheet, or a file in a zip")

    def result(self, **options: Any) -> pd.DataFrame:
        if not 0 <= options["resamples"] <= MAX_RESAMPLES or options["seed"] < 0:
            raise InputError(f"--resamples takes 0 to {MAX_RESAMPLES:,}, and --seed takes 0 or more.")
        outcome, chosen = options["outcome"], options["predictors"]
        table = read_table(options["table"], [outcome, *chosen], sheet=options["sheet"])
        names = [name for name in chosen or table if name != outcome]
        if not chosen:
            for name in [name for name in names if not _is_variable(table[name])]:
                self.stderr.write(f"Left out the column {name!r}, which names or numbers the rows.")
                names.remove(name)
        values = pd.DataFrame({name: numbers(table[name]) for name in [*names, outcome]})
        complete = values.dropna()
        if len(complete) < len(values):
            self.stderr.write(f"Left out {len(values) - len(complete):,} of {len(values):,} rows with an empty cell.")
        return importance(complete, outcome, resamples=options["resamples"], seed=options["seed"])


def _is_variable(cells: pd.Series) -> bool:
    """A column that is mostly numbers is one, so a stray word in it is an error and not a reason to drop it."""
    filled = cells[~among(cells, MISSING)]
    unnamed = str(cells.name) == "column 1"  # R and pandas write row numbers under an empty header.
    return not unnamed and len(filled) > 0 and filled.str.fullmatch(r"[-+−]?[\d.,\s']+(?:[eE][-+]?\d+)?%?").mean() > 0.5
