"""The grades of a whole Gradescope course. Each assignment counts as one question."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.by_column import Question, unfold
from tutoring.formats.headers import ALIASES, EMAILS
from tutoring.formats.people import full_names, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import constant, key
from tutoring.formats.values import marks


def _assignments(headers: Sequence[str]) -> dict[int, int]:
    """The column of each assignment's scores, and that of its maximum."""
    places = {key(header): position for position, header in enumerate(headers)}
    wanted = {position: f"{key(header)}maxpoints" for position, header in enumerate(headers) if key(header)}
    return {position: places[name] for position, name in wanted.items() if name in places}


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return "sid" in keys and bool(_assignments(headers))


def read(draft: Draft) -> dict[str, pd.Series]:
    table = draft.table
    questions = [
        Question(scores, table.headers[scores], np.fmax.reduce(marks(table.text(maxima))[0], initial=np.nan))
        for scores, maxima in _assignments(table.headers).items()
    ]
    name = full_names(draft, "names")
    rows = {
        "student": student_ids(draft, (*EMAILS, "sid"), name),
        "name": name,
        "section": draft.text("section", *ALIASES["section"]),
        "sitting": constant("Gradescope grades", name.index),
    }
    found = unfold(draft, questions, rows)
    return found | {"assessment": found["question"]}


FORMAT = Format("gradescope-course", "Gradescope course grades", recognises, read)
