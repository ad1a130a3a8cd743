"""The `consensus` command."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from analytics.methods.consensus.kemeny import check_skill_count, kemeny
from analytics.methods.consensus.tables import describe
from analytics.methods.rankings.ranks import Rankings
from tutoring.formats.estimates import read_estimates
from tutoring.management.base import FileCommand


class Command(FileCommand):
    help = "The order of skills, strongest first, that disagrees least with the students' own rankings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("estimates", type=Path, metavar="ESTIMATES", help="columns student, skill and estimate")

    def result(self, **options: Any) -> dict[str, Any]:
        estimates = read_estimates(options["estimates"])
        check_skill_count(estimates["skill"].nunique())
        levels = estimates.pivot(index="student", columns="skill", values="estimate")
        rankings = Rankings.of(levels.to_numpy())
        return describe(kemeny(rankings.wins()), rankings, levels.columns)
