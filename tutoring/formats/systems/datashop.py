"""What DataShop's exports share: skill models, the names of steps, and order."""

import re

import numpy as np
import pandas as pd

from tutoring.formats.errors import Ambiguity, BadCells, listed, quoted, reject
from tutoring.formats.options import is_zone
from tutoring.formats.reading import Draft
from tutoring.formats.text import QUIZ_SEPARATOR, combine, each, join_skills
from tutoring.formats.times import no_times, times
from tutoring.formats.values import marks

MODEL = re.compile(r"KC ?[(\uff08](.*)[)\uff09]", re.IGNORECASE)
LEVEL = re.compile(r"Level ?[(\uff08](.*)[)\uff09]", re.IGNORECASE)
# DataShop makes these two for every data set: one skill for all steps, and one for each.
AUTOMATIC = ("single-kc", "unique-step")


def text(draft: Draft, position: int | None) -> pd.Series:
    return each(draft.table.text(position), lambda cell: "" if cell == "." else cell)


def hierarchy(draft: Draft) -> pd.Series:
    """As the student-step export writes it, so that both exports give a step one name."""
    table = draft.table
    matches = {n: LEVEL.fullmatch(header) for n, header in enumerate(table.headers)}
    levels = {position: match[1] for position, match in matches.items() if match}
    if not levels:
        return text(draft, table.find("Problem Hierarchy"))

    def join(*cells: str) -> str:
        return ", ".join(f"{level} {cell}" for level, cell in zip(levels.values(), cells, strict=True) if cell)

    return combine(join, *(text(draft, position) for position in levels))


def steps(draft: Draft) -> pd.Series:
    if draft.options.columns.get("question"):
        return draft.text("question")
    parts = hierarchy(draft), draft.table.named("Problem Name"), draft.text("question", "Step Name")
    return combine(lambda *names: QUIZ_SEPARATOR.join(filter(None, names)), *parts)


def students(draft: Draft) -> pd.Series:
    return draft.text("student", "Anon Student Id", "Student Id", required=True)


def visit(draft: Draft) -> list[pd.Series]:
    """The columns that tell one answer from another."""
    view = each(draft.table.named("Problem View"), lambda cell: "1" if cell in ("", ".") else cell.removesuffix(".0"))
    return [students(draft), steps(draft), view]


def skills(draft: Draft) -> pd.Series:
    """A step with several skills has them in one cell, or in several columns under one header."""
    if "skill" in draft.options.columns:
        return draft.text("skill")
    models: dict[str, list[int]] = {}
    for position, header in enumerate(draft.table.headers):
        if match := MODEL.fullmatch(header):
            models.setdefault(match[1].strip(), []).append(position)
    draft.skill_models = list(models)
    if wanted := draft.options.skill_model:
        fitting = [name for name in models if name == wanted] or [n for n in models if n.lower() == wanted.lower()]
        if not fitting:
            message = f"The file has no skill model {quoted(wanted)}. It has {listed(list(models)) or 'none'}."
            raise Ambiguity(message, "skill_model", list(models))
    else:
        fitting = [name for name in models if name.lower() not in AUTOMATIC]
    for name in fitting:
        found = combine(join_skills, *(text(draft, position) for position in models[name]))
        if wanted or (found != "").any():
            draft.skill_model = name
            return found
    return draft.table.text(None)


def put_in_order(draft: Draft, *headers: str) -> pd.Series:
    """Sort the rows by time, or by `Row` where a spreadsheet has ruined the times. Returns the times, by position."""
    try:
        time = _times(draft, draft.text("time", *headers))
    except (BadCells, Ambiguity) as error:
        cause = error.problems[0] if isinstance(error, BadCells) else error
        draft.notes.append(f"The times cannot be used, so the answers are in the order of the column Row. {cause}")
        time = no_times(draft.table.index)
    row = np.nan_to_num(marks(draft.table.named("Row"))[0])
    order = np.lexsort([row, time.ffill().dt.tz_convert(None).to_numpy()])
    draft.table = draft.table.where(order)
    return time.iloc[order]


def _times(draft: Draft, cells: pd.Series) -> pd.Series:
    """Transactions name their time zone."""
    zones = [zone for zone in draft.table.named("Time Zone").unique() if zone]
    one_zone = len(zones) == 1 and is_zone(zones[0])
    return times(cells, draft.options.date_order, zones[0] if one_zone else draft.options.time_zone)


def answers(draft: Draft, score: pd.Series, time: pd.Series, *duration: str) -> dict[str, pd.Series]:
    student, question = students(draft), steps(draft)
    reject(student, student == "", "the student is missing")
    reject(question, question == "", "the step is missing")
    found = {"student": student, "question": question, "skill": skills(draft), "score": score, "time": time}
    return found | {
        "assessment": hierarchy(draft),
        "section": text(draft, draft.position("section", "Class")),
        "seconds": pd.Series(marks(draft.text("seconds", *duration))[0]),
    }
