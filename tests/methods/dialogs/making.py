"""Small frames of turns."""

import numpy as np
import pandas as pd

from analytics.methods.dialogs.replies import judge_replies
from analytics.methods.dialogs.scores import score_sessions
from tutoring.formats.turns import tidy_turns


def turns(*rows, **common):
    base = {"session": "a", "student": "ann", "skill": "Circuits", "speaker": "student"} | common
    return tidy_turns(pd.DataFrame([base | row for row in rows]).astype(str).fillna(""))


def ask(text, expected="", **more):
    return {"speaker": "tutor", "kind": "question", "text": text, "expected": expected} | more


def scored(frame, matcher="kenmap"):
    return score_sessions(frame, judge_replies(frame, matcher))


def answered(asked, expected, texts, grades=()):
    """A session of one question and one reply for each text."""
    grades = [*grades, *[np.nan] * len(texts)]
    rows = []
    for number, text in enumerate(texts):
        rows += [
            ask(asked, expected, session=str(number)),
            {"text": text, "grade": grades[number], "session": str(number)},
        ]
    return turns(*rows)
