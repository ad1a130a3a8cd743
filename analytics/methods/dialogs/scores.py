"""A session's four features, its two scores, and their moving average for each student and skill."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tutoring.formats.errors import InputError

DEFAULT_RATE = 0.5
USEFUL_WORDS = 12
FEATURES = ["match", "hints", "prompts", "log_verbosity"]
PAIR = ["student", "skill"]


@dataclass(frozen=True)
class Weights:
    """What a hint and a prompt take from the match, and what length adds. The match itself has weight 1."""

    hints: float = 0.078
    prompts: float = 0.013
    length: float = 0.28

    def __post_init__(self) -> None:
        for name, most in LIMITS.items():
            if not 0 <= getattr(self, name) <= most:
                raise InputError(f"The weight for {name} must lie between 0 and {most}.")


# Up to this weight for length, a better match always gives a better score.
LIMITS = {"hints": 0.3, "prompts": 0.3, "length": 0.38}
PUBLISHED = Weights()


def score_sessions(turns: pd.DataFrame, replies: pd.DataFrame, weights: Weights = PUBLISHED) -> pd.DataFrame:
    """One row per session and skill, in the order of the turns. With no reply that has a match, it has no score."""
    agent = turns.speaker != "student"
    table = turns[["session", *PAIR, "time"]].assign(
        question=turns.question.mask(turns.question == ""),
        phase=turns.phase.mask(turns.phase == ""),
        match=replies.match,
        words=replies.words,
        hints=agent & (turns.kind == "hint"),
        prompts=agent & (turns.kind == "prompt"),
    )
    groups = table.groupby(["session", *PAIR], sort=False, observed=True)
    sessions = groups.agg(
        match=("match", "mean"),
        verbosity=("words", "mean"),
        hints=("hints", "sum"),
        prompts=("prompts", "sum"),
        replies=("words", "count"),
        scored=("match", "count"),
        time=("time", "max"),
        question=("question", "first"),
        phase=("phase", "first"),
    ).reset_index()
    sessions["unscored"] = sessions.replies - sessions.pop("scored")
    sessions["log_verbosity"] = np.log1p(sessions.verbosity)
    sessions["earned_length"] = earned_length(sessions.match, sessions.verbosity)
    return with_scores(sessions.fillna({"question": "", "phase": ""}), weights)


def earned_length(match: pd.Series, verbosity: pd.Series) -> pd.Series:
    """ln(1 + words), as far as it is earned: nothing below a match of one half, and nothing past a full sentence."""
    return np.log1p(verbosity.clip(upper=USEFUL_WORDS)) * (2 * match - 1).clip(0) * (1 - match)


def with_scores(features: pd.DataFrame, weights: Weights) -> pd.DataFrame:
    def weigh(by: Weights, length: pd.Series) -> pd.Series:
        total = features.match - by.hints * features.hints - by.prompts * features.prompts + by.length * length
        return total.clip(0, 1)

    return features.assign(
        published=weigh(PUBLISHED, features.log_verbosity), score=weigh(weights, features.earned_length)
    )


def smooth(sessions: pd.DataFrame, rate: float = DEFAULT_RATE, weights: Weights = PUBLISHED) -> pd.DataFrame:
    """One row per student and skill: the moving average of each feature in time order, and the scores of that."""
    if not 0 < rate <= 1:
        raise InputError("The update rate λ must be above 0 and at most 1.")
    rows = per_skill(sessions.dropna(subset="match")).sort_values("time", kind="stable", na_position="first")
    groups = rows.groupby(PAIR, observed=True)
    share = (1 - rate) ** groups.cumcount(ascending=False) * np.where(groups.cumcount() == 0, 1, rate)
    weighted = rows[[*FEATURES, "verbosity", "earned_length"]].mul(share, axis=0)
    smoothed = weighted.assign(sessions=1).groupby([rows.student, rows.skill], observed=True).sum().reset_index()
    return with_scores(smoothed, weights)


def per_skill(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each of a row's skills, and none where it has no skill."""
    rows = rows[rows.skill != ""]
    if rows.skill.str.contains("~~", regex=False).any():
        rows = rows.assign(skill=rows.skill.str.split("~~")).explode("skill").astype({"skill": "str"})
    return rows.reset_index(drop=True)
