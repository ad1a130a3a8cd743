"""The `pathways` command."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from analytics.methods.consensus.tables import describe
from analytics.methods.learning_order import learning_order
from analytics.methods.prerequisites.graph import simplify
from tutoring.management.base import FileCommand
from tutoring.management.inputs import add_reading_options, load_answers


class Command(FileCommand):
    help = "The order in which students master skills, the pathways that they take, and which skills build on which."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("answers", type=Path, metavar="ANSWERS")
        add_reading_options(parser)

    def result(self, **options: Any) -> dict[str, Any]:
        found = learning_order(load_answers(options["answers"], options))
        skills, label = found.evidence.skills, found.pathways.label
        pathways = [
            {
                "order": skills[order].tolist(),
                "students": found.evidence.students[label == number].tolist(),
                "chances": found.pathways.membership[label == number, number].tolist(),
            }
            for number, order in enumerate(found.pathways.orders)
        ]
        return {
            **describe(found.consensus, found.rankings, skills),
            "pathways": pathways,
            "prerequisites": simplify(found.edges).to_dict("records"),
            "enablers": found.enablers.to_dict("records"),
        }
