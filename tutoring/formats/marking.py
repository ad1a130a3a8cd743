"""From the cells of an answers file to scores between 0 and 1."""

import numpy as np
import pandas as pd

from tutoring.formats.errors import Ambiguity, listed, quoted, reject
from tutoring.formats.reading import Draft
from tutoring.formats.text import among, distinct
from tutoring.formats.values import DASHES, MISSING, TOLERANCE, marks, shares

UNANSWERED = (*MISSING, "ex", "excused", "exempt", "absent", "abs", "missing", "ungraded", "not graded")


def unanswered(draft: Draft, cells: pd.Series) -> np.ndarray:
    dashes = among(cells, DASHES)
    draft.has_dashes |= bool(dashes.any())
    return among(cells, UNANSWERED) & ~(dashes & draft.options.dash_is_wrong)


def runs_past_one(cells: pd.Series) -> bool:
    """Whether a column headed as percentages holds them. A spreadsheet shows 75%, but keeps and hands over 0.75."""
    points, stated = marks(cells)
    return bool((points[np.isnan(stated)] > 1).any())


def mark(draft: Draft, cells: pd.Series, question: pd.Series, stated: np.ndarray, *, clip: bool = False) -> pd.Series:
    """Scores for cells that are all answers. `stated` is the file's maximum for each, or NaN.

    `clip` is for systems that give extra credit and penalties. Elsewhere a score out of range is a mistake.
    """
    points, maximum = marks(cells)
    points[among(cells, DASHES)] = 0
    reject(cells, np.isnan(points), "{} is not a score")
    if draft.options.maxima:
        codes, names = distinct(question)
        chosen = names.map(draft.options.maxima).to_numpy(dtype=float)[codes]
        stated = np.where(np.isnan(chosen), stated, chosen)
    np.copyto(maximum, stated, where=np.isnan(maximum))
    unknown = np.isnan(maximum)
    if draft.options.maximum is None and (high := unknown & (points > 1 + TOLERANCE)).any():
        raise _which_maximum(cells[high], question[unknown])
    maximum[unknown] = draft.options.maximum or 1
    if clip and (outside := (points < 0) | (points > maximum + TOLERANCE)).any():
        draft.notes.append(f"Scores below 0 or above their maximum count as 0 or as full marks ({outside.sum():,}).")
        points = np.clip(points, 0, maximum)
    return pd.Series(shares(cells, points, maximum), index=cells.index)


def _which_maximum(high: pd.Series, questions: pd.Series) -> Ambiguity:
    place = high.index[0]
    line, column = place if isinstance(place, tuple) else (place, high.name)
    names = [str(name) for name in questions.unique()]
    return Ambiguity(
        f"Line {line}, column {quoted(column)}: the score {quoted(high.iloc[0])} is above 1, and the file gives no "
        f"maximum. What is the maximum score of {listed(names, most=4)}?",
        "maximum",
        names,
    )
