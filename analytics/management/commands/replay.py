"""The `replay` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd

from analytics.methods.estimators import DEFAULT_METHOD, METHODS, fit
from tutoring.management.base import FileCommand
from tutoring.management.inputs import add_reading_options, load_answers


class Command(FileCommand):
    help = "For each answer, the skill's estimate just before it, and the score expected on that very question."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("answers", type=Path, metavar="ANSWERS")
        add("--learn-from", type=Path, metavar="EARLIER", required=True, help="other students' answers")
        add("--method", choices=METHODS, default=DEFAULT_METHOD)
        add_reading_options(parser)

    def result(self, **options: Any) -> pd.DataFrame:
        answers = load_answers(options["answers"], options)
        return fit(load_answers(options["learn_from"], options), options["method"]).replay(answers)
