"""Any table with a row for each answer, Kenmap's plain file among them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.errors import gather, reject
from tutoring.formats.headers import (
    ALIASES,
    FIRST_NAMES,
    FULL_NAMES,
    IDS,
    PEOPLE,
    POSITIONAL,
    SUMMARY_ROWS,
    has,
    has_field,
)
from tutoring.formats.marking import mark, runs_past_one, unanswered
from tutoring.formats.people import full_names
from tutoring.formats.reading import Draft, Format
from tutoring.formats.tables import check_single, check_width
from tutoring.formats.text import among, combine, constant, each, in_quiz, join_skills
from tutoring.formats.times import times
from tutoring.formats.values import numbers

# Kenmap's own export, whose questions already have their full names.
EXPORTED = ("student", "question", "skill", "score", "time", "sitting", "assessment")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    if not has_field(keys, "score"):
        return False
    grouped = has_field(keys, "skill") or has_field(keys, "assessment")
    return has_field(keys, "question") or (grouped and sum(bool(POSITIONAL.fullmatch(cell)) for cell in headers) < 2)


def read(draft: Draft) -> dict[str, pd.Series]:
    score = draft.position("score", *ALIASES["score"], required=True)
    asked = draft.position("question", *ALIASES["question"])
    if asked is None:
        asked = draft.position("question", *ALIASES["assessment"], *ALIASES["skill"], required=True)
    who = _student_column(draft)
    for position in {score, asked, who} - {None}:
        check_single(draft.table, position)  # type: ignore[arg-type]
    check_width(draft.table)
    _skip_rows(draft, who, asked, score)

    table = draft.table
    name = full_names(draft, *PEOPLE) if who is None or table.keys[who] not in PEOPLE else full_names(draft)
    student, question = name if who is None else table.text(who), table.text(asked)
    points, time, seconds, *_ = gather(
        lambda: mark(draft, table.text(score), question, _maxima(draft, score)),
        lambda: _times(draft),
        lambda: numbers(draft.text("seconds", *ALIASES["seconds"])),
        lambda: reject(student, student == "", "the student is missing"),
        lambda: reject(question, question == "", "the question is missing"),
    )
    found = {field: draft.text(field, *ALIASES[field]) for field in ("sitting", "section", "assessment")}
    if draft.options.assessment and "assessment" not in draft.columns:
        found["assessment"] = constant(draft.quiz(), table.index)
    if (found["assessment"] != "").any() and tuple(table.headers[: len(EXPORTED)]) != EXPORTED:
        question = combine(in_quiz, found["assessment"], question)
    found |= {"student": student, "question": question, "skill": _skills(draft), "name": name}
    return found | {"score": points, "time": time, "seconds": seconds}


def _student_column(draft: Draft) -> int | None:
    """None where students have only a first and a last name."""
    table = draft.table
    plain = ("student",) if has(table.keys, "student") and table.find(*IDS) is None else ()
    position = draft.position("student", *plain, *ALIASES["student"])
    if position is not None:
        return position
    # A bare "id" may number the rows. It is the student's if it repeats, or if nothing else names them.
    numbered = has(table.keys, "id") and table.named("id").is_unique
    headers = (*FULL_NAMES, "id") if numbered else ("id", *FULL_NAMES)
    if table.find(*FIRST_NAMES) is not None and (numbered or not has(table.keys, "id")):
        return None
    return draft.position("student", *headers, required=True)


def _skip_rows(draft: Draft, who: int | None, asked: int | None, score: int | None) -> None:
    draft.skip(unanswered(draft, draft.table.text(score)), "No score")
    question = draft.table.text(asked)
    if (question == "").any():
        draft.skip((question == "") & among(draft.table.text(who), ("", *SUMMARY_ROWS)), "A total or an average")
    if left_out := [name for name, maximum in draft.options.maxima.items() if maximum == 0]:
        draft.skip(draft.table.text(asked).isin(left_out), "The question is left out")
    worthless = among(draft.text("max", *ALIASES["max"]), ("0", "0.0", "0.00", "0,0", "0,00"))
    draft.skip(worthless, "The question is worth no points")


def _maxima(draft: Draft, score: int | None) -> np.ndarray:
    maxima = numbers(draft.text("max", *ALIASES["max"])).to_numpy()
    header = draft.table.keys[score or 0]
    in_percent = ("%" in header or "percent" in header) and runs_past_one(draft.table.text(score))
    return np.where(np.isnan(maxima), 100, maxima) if in_percent else maxima


def _times(draft: Draft) -> pd.Series:
    table = draft.table
    if "time" not in draft.options.columns and has(table.keys, "date", "time"):
        clock = table.named("time")
        if clock.str.fullmatch(r"(?i)(\d{1,2}:\d\d[\d:.]*\s*([ap]m)?)?").all():
            draft.columns["time"] = str(table.named("date").name)
            both = combine(lambda day, hour: f"{day} {hour}".strip(), table.named("date"), clock)
            return times(both, draft.options.date_order, draft.options.time_zone)
    return draft.times(*ALIASES["time"])


def _skills(draft: Draft) -> pd.Series:
    """Several skills are joined in one cell, or stand in columns of one name: skill, skill 2 and so on."""
    table = draft.table
    first = draft.position("skill", *ALIASES["skill"], "skill 1")
    if first is None:
        return table.text(None)
    stem = table.keys[first].rstrip("0123456789")
    more = (
        []
        if "skill" in draft.options.columns
        else [n for n, text in enumerate(table.keys) if text.rstrip("0123456789") == stem]
    )
    return combine(join_skills, *map(table.text, more)) if len(more) > 1 else each(table.text(first), join_skills)


FORMAT = Format("long", "Table with a row for each answer", recognises, read)
