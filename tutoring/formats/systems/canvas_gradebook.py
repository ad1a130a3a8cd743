"""A Canvas gradebook. Each assignment counts as one question."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.by_column import Question, unfold
from tutoring.formats.people import full_names, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import among, constant, each
from tutoring.formats.values import marks

ASSIGNMENT = re.compile(r"(.*)[(\uff08]\d+[)\uff09]$", re.DOTALL)
IDS = ("id", "sis user id", "sis login id")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    canvas = "id" in keys and ({"student", "section"} <= keys or not keys.isdisjoint(("sisloginid", "sisuserid")))
    return canvas and any(ASSIGNMENT.fullmatch(header) for header in headers)


def read(draft: Draft) -> dict[str, pd.Series]:
    table = draft.table
    first = table.find("student", "last name") or 0
    is_maxima = among(table.text(first), ("points possible",))
    questions = []
    for position, header in enumerate(table.headers):
        stated = table.where(is_maxima).text(position)
        maximum = marks(stated)[0][0] if len(stated) else np.nan
        if not among(stated, ("(read only)",)).any() and (ASSIGNMENT.fullmatch(header) or not np.isnan(maximum)):
            questions.append(Question(position, header, maximum))
    draft.skip(is_maxima, "The maximum scores")
    draft.skip((draft.table.text(first) == "") & (draft.table.named("id") == ""), "No student")
    draft.skip(among(draft.table.text(first), ("student, test", "test student")), "Canvas's test student")

    name = full_names(draft, "student")
    rows = {"student": student_ids(draft, IDS, name), "name": name, "section": draft.text("section", "section")}
    found = unfold(draft, questions, rows | {"sitting": constant("Canvas gradebook", name.index)})
    return found | {"assessment": _titles(found["question"])}


def _titles(questions: pd.Series) -> pd.Series:
    """Without Canvas's numbers, which would clutter the skill map, except where they tell two assignments apart."""
    titles = {name: ASSIGNMENT.sub(r"\1", name).strip() or name for name in questions.unique()}
    uses = Counter(title.casefold() for title in titles.values())
    return each(questions, lambda name: titles[name] if uses[titles[name].casefold()] == 1 else name)


FORMAT = Format("canvas-gradebook", "Canvas gradebook", recognises, read)
