"""Scored sessions as evidence for the skill model."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from analytics.methods.dialogs.replies import DEFAULT_MATCHER, judge_replies
from analytics.methods.dialogs.scores import Weights, score_sessions
from tutoring.formats.errors import InputError

EVIDENCE = ["student", "skill", "question", "score", "time"]


def scoring_of(settings: Mapping[str, Any]) -> tuple[str, Weights]:
    """The matcher and the weights that a settings document names under "dialogs", or else the defaults."""
    try:
        chosen = settings.get("dialogs", {})
        return str(chosen.get("matcher", DEFAULT_MATCHER)), Weights(**chosen.get("weights", {}))
    except AttributeError, TypeError:
        raise InputError(
            'The setting "dialogs" takes a "matcher", and "weights" with a number for "hints", "prompts" and "length".'
        ) from None


def with_turns(answers: pd.DataFrame, turns: pd.DataFrame, settings: Mapping[str, Any]) -> pd.DataFrame:
    """The answers, followed by a row for each session of the turns that has a score."""
    matcher, weights = scoring_of(settings)
    return with_sessions(answers, score_sessions(turns, judge_replies(turns, matcher), weights))


def with_sessions(answers: pd.DataFrame, sessions: pd.DataFrame) -> pd.DataFrame:
    """The answers, followed by the scored sessions, which are marked in the column `dialog`."""
    evidence = _as_answers(sessions)
    if evidence.empty or answers.empty:
        return answers if evidence.empty else evidence
    answers = answers.assign(dialog=False)
    for name in answers.columns:
        categorical = answers[name].dtype == "category"
        if categorical or pd.api.types.is_string_dtype(answers[name]):
            added = evidence.get(name, pd.Series("", index=evidence.index))
            if categorical:  # It stays so: ten million rows of text would not fit.
                answers[name] = answers[name].cat.add_categories(
                    pd.Index(added).difference(answers[name].cat.categories)
                )
            evidence[name] = added.astype(answers[name].dtype)
    return pd.concat([answers, evidence], ignore_index=True)


def _as_answers(sessions: pd.DataFrame) -> pd.DataFrame:
    """Rows of the tidy frame. They carry neither a session's name nor any dialog text."""
    rows = sessions[EVIDENCE].dropna(subset="score").reset_index(drop=True)
    rows = rows.astype({"student": "str", "skill": "str", "question": "str"})
    topic = ("Dialog on " + rows.skill.str.replace("~~", " and ")).mask(rows.skill == "", "Dialog")
    return rows.assign(question=topic.mask(rows.question != "", topic + ": " + rows.question), sitting="", dialog=True)
