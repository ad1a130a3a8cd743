"""The `evaluate` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd

from analytics.methods.estimators import METHODS
from analytics.methods.evaluation import evaluate
from tutoring.management.base import FileCommand
from tutoring.management.inputs import add_reading_options, load_answers

TABLES = {"skill": "by_skill", "answers": "by_answers", "method": "summary", "estimate": "calibration"}


class Command(FileCommand):
    help = "Each method's error on students that it did not learn from, by skill and number of known answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("answers", type=Path, metavar="ANSWERS")
        add("--method", choices=METHODS, action="append", help="only this method (repeatable)")
        add("--by", choices=TABLES, default="skill", help="what the rows are split by; `estimate` shows calibration")
        add_reading_options(parser)

    def result(self, **options: Any) -> pd.DataFrame:
        found = evaluate(load_answers(options["answers"], options), dict.fromkeys(options["method"] or METHODS))
        return getattr(found, TABLES[options["by"]])
