"""DataShop's transactions. An answer is a student's first graded transaction at one view of a step."""

from collections.abc import Sequence

import pandas as pd

from tutoring.formats.headers import has
from tutoring.formats.reading import Draft, Format
from tutoring.formats.systems import datashop
from tutoring.formats.text import among, repeats

# Older tutors log OK, BUG and ERROR.
RIGHT = ("correct", "ok")
WRONG = ("incorrect", "hint", "bug", "error", "initial_hint", "hint_level_change", "next_hint", "hint_request")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return has(keys, "Anon Student Id", "Outcome", "Problem Name")


def read(draft: Draft) -> dict[str, pd.Series]:
    draft.skip(~among(draft.text("score", "Outcome", required=True), RIGHT + WRONG), "Not graded")
    time = datashop.put_in_order(draft, "Time")
    later = repeats(*datashop.visit(draft))
    draft.skip(later, "Not the first try at the step")
    score = pd.Series(among(draft.text("score", "Outcome"), RIGHT), dtype=float)
    return datashop.answers(draft, score, time[~later], "Duration (sec)")


FORMAT = Format("datashop-transactions", "DataShop transactions", recognises, read)
