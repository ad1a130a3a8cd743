"""Puts many replies before the chosen matcher, and holds back those that it cannot judge."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.methods.dialogs import lsa, statements
from analytics.methods.dialogs.language import is_foreign
from analytics.methods.dialogs.matcher import Judgement, Matcher


def judge_all(replies: pd.DataFrame, matcher: str, progress: Callable[[float], None] | None) -> pd.DataFrame:
    """A `Judgement` for each reply, from its asked, expected, heard and text. Like replies are judged once."""
    keys = ["asked", "expected", "heard", "text"]
    codes = replies.groupby(keys, sort=True).ngroup().to_numpy()
    distinct = replies[keys].iloc[np.unique(codes, return_index=True)[1]]
    rows, task, judge = [], None, None
    for number, (asked, expected, heard, text) in enumerate(distinct.itertuples(index=False)):
        if judge is None or task != (asked, expected):
            task, judge = (asked, expected), _judge_for(asked, expected, matcher)
        rows.append(judge(text, heard))
        if progress and number % 1000 == 0:
            progress(number / len(distinct))
    judged = pd.DataFrame(rows, columns=list(Judgement._fields)).astype({"match": float})
    for ideas in ("covered", "missed"):
        judged[ideas] = pd.array(["~~".join(parts) for parts in judged[ideas]], dtype="str")
    if matcher == "lsa" and (known := judged.match.notna().to_numpy()).any():
        judged.loc[known, "match"] = lsa.matches(distinct.text[known], distinct.expected[known].str.split("~~"))
    return judged.astype({"flag": "str"}).iloc[codes].set_axis(replies.index)


def _judge_for(asked: str, expected: str, name: str) -> Callable[[str, str], Judgement]:
    goods = [good.strip() for good in expected.split("~~") if good.strip()]
    if not goods:
        return lambda text, heard: Judgement(np.nan, "unexpected") if text.strip() else Judgement(0.0)
    foreign = is_foreign(f"{asked[:300]} {goods[0]}") or (goods[0].count(" ") > 2 and is_foreign(goods[0]))
    unread = Judgement(np.nan, "language")
    if name == "lsa":  # It learns its words from the dialogs, so it takes any language that both sides share.
        return lambda text, heard: unread if not foreign and is_foreign(text) else Judgement(0.0)
    matcher = Matcher(asked, goods)

    def judge(text: str, heard: str) -> Judgement:
        judgement = matcher.judge(text, heard)
        if not foreign:
            return unread if judgement.match < 0.85 and is_foreign(text) else judgement
        # In any language, mathematics and the very words of a good reply can be judged.
        reply = statements.read(text)
        sums = all(term.quantity for term in reply.terms) and (not reply.terms or matcher.goods[0].statement.amounts)
        same = any(reply.keys == good.statement.keys for good in matcher.goods)
        return judgement if sums or same or judgement.flag == "repeats" else unread

    return judge
