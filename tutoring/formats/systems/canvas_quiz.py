"""A Canvas quiz's Student Analysis. Each question has two columns: the reply, and the score under its maximum."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from tutoring.formats.by_column import Question, quiz_attempts, unfold
from tutoring.formats.people import full_names, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import key
from tutoring.formats.values import number, numbers

QUESTION = re.compile(r"\d+:")


def _questions(headers: Sequence[str]) -> list[Question]:
    pairs = enumerate(pairwise(headers), start=1)
    return [
        Question(n, name, number(points))
        for n, (name, points) in pairs
        if QUESTION.match(name) and not QUESTION.match(points) and key(points) != "ncorrect"
    ]


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return not keys.isdisjoint(("ncorrect", "submitted", "attempt", "sisid")) and any(
        question.maximum >= 0 for question in _questions(headers)
    )


def read(draft: Draft) -> dict[str, pd.Series]:
    # Canvas puts the newest attempt first.
    attempts = numbers(draft.table.named("attempt")).fillna(1).to_numpy()
    draft.table = draft.table.where(np.argsort(attempts, kind="stable"))
    name = full_names(draft)
    rows = quiz_attempts(draft, student_ids(draft, ("id", "sis_id"), name), draft.times("submitted"))
    # The number before each question is unique in all of Canvas, so the quiz's name need not go before it.
    return unfold(
        draft, _questions(draft.table.headers), rows | {"name": name, "section": draft.text("section", "section")}
    )


FORMAT = Format("canvas-quiz", "Canvas quiz, Student Analysis", recognises, read)
