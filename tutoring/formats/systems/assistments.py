"""ASSISTments' problem logs."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.errors import reject
from tutoring.formats.headers import has
from tutoring.formats.marking import mark, unanswered
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import among, combine, each, join_skills, repeats, skills_by_group, whole_id
from tutoring.formats.values import MISSING, whole_numbers

ORDER = ("order_id", "problem_log_id", "log_id")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return has(keys, "user_id", "correct") and any(has(keys, name) for name in ORDER)


def read(draft: Draft) -> dict[str, pd.Series]:
    draft.skip(unanswered(draft, draft.text("score", "correct", required=True)), "No score")
    if draft.options.skip_scaffolds:
        draft.skip(among(draft.table.named("original"), ("0", "0.0")), "A scaffold question")
    cells = draft.table.named(*ORDER)
    order = whole_numbers(cells)
    reject(cells, order.isna(), "the order is missing")
    draft.table = draft.table.where(np.argsort(order.to_numpy(), kind="stable"))

    answer = np.unique(np.sort(order.to_numpy()), return_inverse=True)[1]
    skill = skills_by_group(answer, _skills(draft))
    again = np.diff(answer, prepend=-1) == 0
    draft.skip(again, "Repeats an answer; any other skill is added to it")

    student = each(draft.text("student", "user_id", required=True), _plain_id)
    question = each(draft.text("question", "problem_id", "assistment_id", "sequence_id", required=True), _plain_id)
    reject(student, student == "", "the student is missing")
    reject(question, question == "", "the question is missing")
    milliseconds = whole_numbers(draft.table.named("ms_first_response"))
    return {
        "student": student,
        "question": question,
        "skill": skill[~again],
        "score": mark(draft, draft.text("score", "correct"), question, np.full(len(question), np.nan)),
        "time": draft.times("start_time"),
        "section": each(draft.text("section", "student_class_id"), _plain_id),
        "seconds": milliseconds.where(milliseconds >= 0) / 1000,
    }


def _plain_id(text: str) -> str:
    return "" if text.lower() in MISSING else whole_id(text)


def _skills(draft: Draft) -> pd.Series:
    """A skill goes by its name, or by its id if no row names it. `1_13` is two skills, of which the row names one."""
    names = each(draft.text("skill", "skill_name", "skill"), lambda name: "" if name.lower() in MISSING else name)
    if "skill" in draft.options.columns:
        return names
    ids = each(draft.table.named("skill_id"), _plain_id)
    first = ~repeats(ids, names)
    known = {number: name for number, name in zip(ids[first], names[first], strict=True) if number and name}

    def skills(numbers: str, name: str) -> str:
        parts = [part for part in re.split(r"[_,]", numbers) if part]
        if len(parts) < 2 and name:
            return name
        return join_skills(*(known.get(part, f"Skill {part}") for part in parts))

    return combine(skills, ids, names)


FORMAT = Format("assistments", "ASSISTments", recognises, read)
