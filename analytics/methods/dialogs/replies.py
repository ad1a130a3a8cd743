"""From turns to judged replies: each open reply's match, where that came from, and how much a grade would teach."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.methods.dialogs import learning, statements
from analytics.methods.dialogs.judging import judge_all
from tutoring.formats.errors import InputError

MATCHERS = {"kenmap": "Kenmap's matcher", "lsa": "Latent semantic analysis, as published"}
DEFAULT_MATCHER = "kenmap"
SESSION = ["student", "session"]
KEPT = ["match", "source", "flag", "words", "covered", "missed", "doubt", "basis"]


def judge_replies(
    turns: pd.DataFrame,
    matcher: str = DEFAULT_MATCHER,
    progress: Callable[[float], None] | None = None,
    known: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """One row per open reply, under its index in `turns`, with the columns `KEPT`, and `worth`.

    `source` is grade, logged, learnt or computed. It is "" where there is no match, and `flag` then says why.
    `known` is an earlier result of the same matcher: replies whose `basis` has not changed are taken from it.
    """
    if matcher not in MATCHERS:
        raise InputError(f"There is no matcher called {matcher!r}. Choose from {', '.join(MATCHERS)}.")
    replies = in_context(turns)
    replies["basis"] = _basis(replies, matcher)
    seen = replies.basis.isin([] if known is None else known.basis)
    parts = [] if seen.any() and seen.all() else [_matched(replies[~seen], matcher, progress)]
    if known is not None and seen.any():
        kept = known[KEPT].drop_duplicates("basis").set_index("basis")
        parts.append(replies[seen].join(kept, on="basis"))
    replies = pd.concat(parts).reindex(replies.index)
    return replies[KEPT].assign(worth=_worth(replies))


def _basis(replies: pd.DataFrame, matcher: str) -> pd.Series:
    """A digest of all that a reply's match depends on: itself, and any other replies that the matcher learns from."""
    own = pd.util.hash_pandas_object(replies.drop(columns="task"), index=False)
    if matcher == "lsa":
        return own + own.sum()
    taught = replies.grade.notna().groupby(replies.task).transform("any")
    return own + own.groupby(replies.task).transform("sum") * taught.astype("uint64")


def _matched(replies: pd.DataFrame, matcher: str, progress: Callable[[float], None] | None) -> pd.DataFrame:
    replies = replies.join(judge_all(replies, matcher, progress))
    replies["source"], replies["doubt"] = np.where(replies.match.isna(), "", "computed"), 1.0
    if matcher == DEFAULT_MATCHER:
        taught = replies[replies.grade.notna().groupby(replies.task).transform("any")]
        if learnt := [learning.learn(group) for _, group in taught.groupby("task")]:
            replies.loc[taught.index, learnt[0].columns] = pd.concat(learnt)
    for source in ("logged", "grade"):
        given = replies[source].notna()
        replies["match"] = replies.match.mask(given, replies[source])
        replies["source"] = replies.source.mask(given, source)
    return replies.assign(words=np.array([statements.count_words(text) for text in replies.text], dtype=int))


def in_context(turns: pd.DataFrame) -> pd.DataFrame:
    """The open replies, each with the question and expected replies in force, and what was said just before it."""
    session = turns.groupby(SESSION, sort=False, observed=True).ngroup()
    agent = turns.speaker != "student"

    def held(values: pd.Series, where: pd.Series) -> pd.Series:
        return values.astype("str").where(where).groupby(session).ffill().fillna("")

    expected = held(turns.expected, turns.expected != "")
    changes = expected != expected.groupby(session).shift(fill_value="")
    asks = agent & (changes | ((turns.kind == "question") & ((turns.expected != "") | (expected == ""))))
    replies = pd.DataFrame(
        {
            "text": turns.text,
            "asked": held(turns.text, asks),
            "heard": held(turns.text.mask(asks, ""), agent),
            "expected": expected,
            "logged": turns.match,
            "grade": turns.grade,
        }
    )
    name = held(turns.question, turns.question != "")
    replies["task"] = replies.groupby([name.where(name != "", replies.asked), expected], sort=False).ngroup()
    return replies[~agent & (turns.kind != "closed")]


def _worth(replies: pd.DataFrame) -> pd.Series:
    """How much a grade would teach: most for a doubtful reply, unlike the graded ones, that many others resemble."""
    waiting = replies[replies.grade.isna() & replies.logged.isna() & (replies.words > 0)]
    words = waiting.text.str.casefold().str.strip()
    copies = waiting.groupby(["task", words]).task.transform("size")
    match = waiting.match.fillna(0.5)
    worth = waiting.doubt * (0.05 + match * (1 - match)) * (1 + np.log(copies)) * (1 + waiting.match.isna())
    worth *= np.sqrt(waiting.groupby("task").task.transform("size"))
    worth = worth[waiting.groupby(["task", words]).cumcount() == 0]
    # Each further grade for one question teaches less, so the list moves between questions.
    worth /= np.sqrt(worth.groupby(waiting.task).rank(method="first", ascending=False))
    return worth.reindex(replies.index, fill_value=0.0)
