"""The responses to a Google Forms quiz. Each question has three columns: the reply, its score and its feedback."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.by_column import Question, quiz_attempts, unfold
from tutoring.formats.headers import ALIASES, EMAILS
from tutoring.formats.people import anonymous, full_names, student_ids
from tutoring.formats.reading import Draft, Format

TAGGED = re.compile(r"(?P<name>.*)\[(?P<tag>[^\[\]]+)\]", re.DOTALL)
# The word for a score, in some of the languages that Forms exports in.
SCORE = ("score", "punktzahl", "puntuación", "pontuação", "punteggio", "note")
ASKS_WHO = re.compile(r"\b(e-?mail|name|student (id|number))\b", re.IGNORECASE)


def _scored(headers: Sequence[str]) -> dict[int, str]:
    matches = ((position, TAGGED.fullmatch(header)) for position, header in enumerate(headers))
    return {n: match["name"].strip() for n, match in matches if match and match["tag"].lower() in SCORE}


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return bool(_scored(headers))


def read(draft: Draft) -> dict[str, pd.Series]:
    table = draft.table
    scored = _scored(table.headers)
    questions = [
        Question(n, name, 0 if table.text(n).str.fullmatch(r"(.*/\s*0)?").all() else np.nan)
        for n, name in scored.items()
    ]
    # A form that collects no addresses usually asks who the student is, for no points.
    graded = {question.name for question in questions if question.maximum != 0}
    asking = [h for h in table.headers if ASKS_WHO.search(h) and not TAGGED.fullmatch(h) and h not in graded]
    names = [header for header in asking if re.search(r"(?i)\bname\b", header)]
    name = full_names(draft, *names)
    ids = ("username", *EMAILS, *ALIASES["student"], *(header for header in asking if header not in names))
    addresses = [header for n, header in enumerate(table.headers[:2]) if table.text(n).str.contains("@").any()]
    student = student_ids(draft, (*addresses, *ids), name)
    if len(student) and (student == "").all():
        # A question that is worth no points may be asking who the student is, in words that mean nothing to us.
        if len(graded) < len(questions):
            raise draft.which_column("Which column holds the student?")
        student = anonymous(draft)
    rows = quiz_attempts(draft, student, draft.times("timestamp", "zeitstempel", "marca temporal", "horodateur"))
    rows |= {"name": name, "section": draft.text("section", *ALIASES["section"])}
    found = unfold(draft, questions, rows, quiz=draft.assessment)
    # Each cell states its own maximum.
    draft.maxima.clear()
    return found


FORMAT = Format("google-forms", "Google Forms quiz", recognises, read)
