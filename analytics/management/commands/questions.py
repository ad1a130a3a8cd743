"""The `questions` command."""

from pathlib import Path
from typing import Any

import pandas as pd
from django.core.management.base import CommandParser

from analytics.methods.questions.statistics import analyse_questions
from tutoring.management.base import FileCommand
from tutoring.management.inputs import add_reading_options, load_answers


class Command(FileCommand):
    help = "Each question's difficulty, discrimination and information, and whether its label or key looks wrong."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("answers", type=Path, metavar="ANSWERS")
        add_reading_options(parser)

    def result(self, **options: Any) -> pd.DataFrame:
        return analyse_questions(load_answers(options["answers"], options)).questions
