"""The scores of one Gradescope assignment."""

import re
from collections.abc import Sequence

import pandas as pd

from tutoring.formats.by_column import Question, quiz_attempts, unfold
from tutoring.formats.headers import EMAILS
from tutoring.formats.people import full_names, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.systems.wide_columns import question_columns
from tutoring.formats.text import among
from tutoring.formats.values import number

POINTS = re.compile(r"(?P<name>.*)[(\uff08](?P<points>\d+([.,]\d+)?) ?pts?[)\uff09]", re.IGNORECASE | re.DOTALL)
FACTS = ("status", "submissionid", "submissiontime", "latenesshms", "viewcount", "submissioncount", "totalscore")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return "totalscore" in keys and "sid" in keys and not keys.isdisjoint(("status", "submissionid", "maxpoints"))


def read(draft: Draft) -> dict[str, pd.Series]:
    draft.skip(among(draft.table.named("status"), ("missing",)), "Nothing was handed in")
    draft.skip(among(draft.table.named("status"), ("ungraded",)), "Not graded yet")
    table = draft.table
    matches = {n: match for n, header in enumerate(table.headers) if (match := POINTS.fullmatch(header))}
    questions = [Question(n, match["name"], number(match["points"])) for n, match in matches.items()]
    if not questions:
        # Old exports state no maxima.
        facts = {n for n, header in enumerate(table.keys) if header in FACTS}
        questions = [Question(n, table.headers[n]) for n in question_columns(table, facts)]
    name = full_names(draft)
    # Every Gradescope account has an address, whereas the SID may be blank this week and filled in the next.
    rows = quiz_attempts(draft, student_ids(draft, (*EMAILS, "sid"), name), draft.times("submission time"))
    rows |= {"name": name, "section": draft.text("section", "sections", "section", "section name")}
    return unfold(draft, questions, rows, quiz=draft.assessment)


FORMAT = Format("gradescope", "Gradescope scores", recognises, read)
