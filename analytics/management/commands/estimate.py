"""The `estimate` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd
from django.core.management.base import CommandParser

from analytics.management.settings import read_settings
from analytics.methods.estimators import DEFAULT_METHOD, METHODS, fit
from tutoring.formats.errors import InputError
from tutoring.formats.options import Options
from tutoring.formats.rosters import read_roster
from tutoring.management.base import FileCommand
from tutoring.management.inputs import add_reading_options, load_answers
lazy from analytics.methods.dialogs.evidence import with_turns
lazy from tutoring.formats.turns import read_turns

NO_ANSWERS = pd.DataFrame(columns=["student", "question", "skill", "score"], dtype=str).astype({"score": float})


class Command(FileCommand):
    help = "Estimate each student's level in each skill, with a 90% interval."

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """Takes `--settings` over from Django, whose settings a command on files does not use."""
        parser = super().create_parser(prog_name, subcommand, conflict_handler="resolve", **kwargs)
        parser.set_defaults(settings=None)
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "answers",
            type=Path,
            nargs="?",
            metavar="ANSWERS",
            help="may be left out with --turns, or with --roster and an earlier file",
        )
        earlier = parser.add_mutually_exclusive_group().add_argument
        earlier("--learn-from", type=Path, metavar="EARLIER", help="learn from these answers alone")
        earlier("--pool-with", type=Path, action="append", metavar="EARLIER", help="learn from these too (repeatable)")
        add("--method", choices=METHODS, help=f"default: the method of --settings, or {DEFAULT_METHOD}")
        add("--turns", type=Path, metavar="TURNS", help="tutoring dialogs, which count as evidence too")
        add("--roster", type=Path, metavar="FILE", help="further students, who need have no answers yet")
        add("--settings", dest="document", type=Path, metavar="FILE", help="a course's settings, as JSON")
        add("--explain", action="store_true", help="add the parts that make up each estimate")
        add_reading_options(parser)

    def result(self, **options: Any) -> pd.DataFrame:
        settings = read_settings(options["document"]) if options["document"] else {}
        options["time_zone"] = options["time_zone"] or settings.get("time_zone")
        evidence = _evidence(options, settings)
        method = options["method"] or settings.get("method") or DEFAULT_METHOD
        if options["learn_from"]:
            model = fit(load_answers(options["learn_from"], options), method)
        else:
            earlier = [load_answers(path, options) for path in options["pool_with"] or ()]
            model = fit(evidence, method, pd.concat(earlier, ignore_index=True) if earlier else None)
        students = read_roster(options["roster"]).student if options["roster"] else None
        table = model.estimate(evidence, students, explain=options["explain"])
        if table.empty:
            raise InputError("No question is tagged with a skill. Give a skill map with --skills MAP.")
        return table


def _evidence(options: dict[str, Any], settings: dict[str, Any]) -> pd.DataFrame:
    only_earlier = options["roster"] and (options["learn_from"] or options["pool_with"])
    if not (options["answers"] or options["turns"] or only_earlier):
        raise InputError("Name a file of answers, or of dialogs with --turns.")
    answers = load_answers(options["answers"], options) if options["answers"] else NO_ANSWERS
    if not options["turns"]:
        return answers
    reading = Options.from_json({name: options[name] for name in ("date_order", "time_zone")})
    evidence = with_turns(answers, read_turns(options["turns"], reading), settings)
    if evidence.empty:
        raise InputError("None of the dialogs could be scored. `score_dialogs` says why.")
    return evidence
