"""DataShop's student-step rollup, and the KDD Cup 2010 files that were made from it."""

from collections.abc import Callable, Sequence

import pandas as pd

from tutoring.formats.errors import reject
from tutoring.formats.headers import has
from tutoring.formats.reading import Draft, Format
from tutoring.formats.systems import datashop
from tutoring.formats.text import among, groups, repeats
from tutoring.formats.values import MISSING

SCORE = ("First Attempt", "Correct First Attempt")
RIGHT = ("correct", "1", "1.0", "1,0", "true")
WRONG = ("incorrect", "hint", "0", "0.0", "0,0", "false")


def read(draft: Draft) -> dict[str, pd.Series]:
    draft.skip(among(draft.text("score", *SCORE, required=True), (*MISSING, "unknown", "study")), "No score")
    _skip_other_samples(draft)
    time = datashop.put_in_order(draft, "First Transaction Time", "Step Start Time")
    cells = draft.text("score", *SCORE)
    reject(cells, ~among(cells, RIGHT + WRONG), "{} is not the result of a first attempt")
    return datashop.answers(draft, pd.Series(among(cells, RIGHT), dtype=float), time, "Step Duration (sec)")


def _skip_other_samples(draft: Draft) -> None:
    sample = draft.table.named("Sample", "Sample Name")
    if sample.nunique() > 1:
        visit = datashop.visit(draft)
        occurrence = sample.groupby(groups(sample, *visit)).cumcount()
        draft.skip(repeats(*visit, occurrence), "Repeats a step from another sample")


def _recognises(score: str) -> Callable[[Sequence[str], set[str]], bool]:
    return lambda headers, keys: (
        has(keys, "Anon Student Id", score) and (has(keys, "Step Name") or has(keys, "Problem Name"))
    )


FORMAT = Format("datashop-steps", "DataShop student-step", _recognises(SCORE[0]), read)
KDD_CUP = Format("kdd-cup", "KDD Cup 2010", _recognises(SCORE[1]), read)
