"""Canvas's Outcome Results report. Its outcomes are the skills."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.errors import reject
from tutoring.formats.headers import has
from tutoring.formats.people import full_names, joined, student_ids
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import combine, first_given, groups, in_quiz, repeats, skills_by_group, tidy_name
from tutoring.formats.values import booleans, numbers

LONGEST_TEXT = 200


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return has(keys, "learning outcome name") and (has(keys, "outcome score") or has(keys, "learning outcome mastered"))


def read(draft: Draft) -> dict[str, pd.Series]:
    draft.skip(_scores(draft).isna(), "No score")
    outcome = draft.table.named("learning outcome id", "learning outcome name")
    draft.skip(repeats(*_attempt(draft), outcome), "Repeats a result for another section")

    # A quiz question that is aligned with several outcomes is one answer with several skills.
    answer = groups(*_attempt(draft), _scores(draft))
    skill = skills_by_group(answer, draft.text("skill", "learning outcome name"))
    again = repeats(pd.Series(answer))
    draft.skip(again, "Repeats an answer for another outcome, which is added to its skills")

    name, assessment = full_names(draft), draft.text("assessment", "assessment title")
    student = student_ids(draft, ("student id", "student sis id"), name)
    reject(student, student == "", "the student is missing")
    return {
        "student": student,
        "question": _questions(draft),
        "skill": skill[~again],
        "score": _scores(draft),
        "time": draft.times("submission date"),
        "sitting": combine(
            lambda quiz, attempt: joined(quiz, attempt and f"#{attempt}"),
            _assessments(draft),
            draft.table.named("attempt"),
        ),
        "assessment": assessment,
        "name": name,
        "section": draft.text("section", "section name"),
    }


def _scores(draft: Draft) -> pd.Series:
    points = numbers(draft.text("score", "outcome score"))
    possible = numbers(draft.text("max", "learning outcome points possible"))
    mastered = booleans(draft.table.named("learning outcome mastered")).to_numpy(dtype=float, na_value=np.nan)
    share = (points / possible.where(possible > 0)).clip(0, 1)
    return share.where(share.notna(), mastered)


def _assessments(draft: Draft) -> pd.Series:
    """Titles repeat, so the id follows, as it does in the gradebook."""
    title, number = draft.table.named("assessment title"), draft.table.named("assessment id")
    return combine(lambda title, number: joined(title, number and f"({number})"), title, number)


def _questions(draft: Draft) -> pd.Series:
    def question(assessment: str, number: str, text: str, outcome: str) -> str:
        text = tidy_name(text)[:LONGEST_TEXT]
        return in_quiz(assessment, f"{number}: {text}" if number and text else first_given(number, text, outcome))

    parts = map(draft.table.named, ("assessment question id", "assessment question", "learning outcome name"))
    return combine(question, _assessments(draft), *parts)


def _attempt(draft: Draft) -> list[pd.Series]:
    named = draft.table.named
    return [
        named("student id", "student sis id", "student name"),
        _questions(draft),
        named("attempt"),
        named("submission date"),
    ]


FORMAT = Format("canvas-outcomes", "Canvas Outcome Results", recognises, read)
