from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd

from analytics.methods.dialogs.replies import DEFAULT_MATCHER, MATCHERS, judge_replies
from analytics.methods.dialogs.scores import DEFAULT_RATE, PAIR, PUBLISHED, Weights, score_sessions, smooth
from tutoring.formats.options import DATE_ORDERS, Options
from tutoring.formats.turns import read_turns
from tutoring.management.base import FileCommand

SCORES = ["match", "verbosity", "hints", "prompts", "published", "score"]


class Command(FileCommand):
    help = "Score tutoring dialogs or short written answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("turns", type=Path, metavar="TURNS", help="a table of turns, or of written answers")
        add("--matcher", choices=MATCHERS, default=DEFAULT_MATCHER)
        add("--by", choices=("session", "skill", "reply"), default="session", help="what each row stands for")
        add("--rate", type=float, default=DEFAULT_RATE, help="λ: the weight of the newest session, with --by skill")
        add("--weights", type=float, nargs=3, metavar=("HINTS", "PROMPTS", "LENGTH"), help="for `score`")
        add("--max", dest="maximum", type=float, metavar="POINTS", help="the highest grade (default: 1)")
        add("--sheet", metavar="NAME", help="a workbook's sheet, or a file in a zip")
        add("--date-order", choices=DATE_ORDERS, help="how to read a date such as 03/04/2026")
        add("--time-zone", metavar="ZONE", help="for times that name none (default: UTC)")

    def result(self, **options: Any) -> pd.DataFrame:
        weights = Weights(*options["weights"]) if options["weights"] else PUBLISHED
        turns = read_turns(options["turns"], Options.from_json(options))
        replies = judge_replies(turns, options["matcher"])
        causes = {"language": "are not in English", "unexpected": "have no expected reply to be compared with"}
        for flag, count in replies.flag[replies.match.isna()].value_counts().items():
            cause = causes.get(flag, "cannot be judged")
            self.stderr.write(f"Left unscored: {count:,} of {len(replies):,} replies {cause}. Give a match or grades.")
        if options["by"] == "reply":
            return turns[["session", *PAIR, "question", "text"]].join(replies.drop(columns="basis"), how="inner")
        sessions = score_sessions(turns, replies, weights)
        if options["by"] == "skill":
            return smooth(sessions, options["rate"], weights)[[*PAIR, *SCORES, "sessions"]]
        return sessions[["session", *PAIR, *SCORES, "replies", "unscored"]]
