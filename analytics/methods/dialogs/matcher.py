"""The default matcher: how much of a good reply is there, by meaning, unless the reply contradicts it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analytics.methods.dialogs import contradiction, counting, statements, vectors
from analytics.methods.dialogs.nearness import GoodReply, closeness_of, found_in, gist_of, likeness
from analytics.methods.dialogs.statements import Statement

VETO = 0.2  # The share of its match that a contradicting reply keeps.
MAX_GOOD_REPLIES = 50


class Judgement(NamedTuple):
    match: float
    flag: str = ""  # "contradicts", "number" or "repeats"
    covered: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()


class Matcher:
    """Judges replies to one question. A copy of the question earns nothing."""

    def __init__(self, asked: str, expected: Sequence[str]) -> None:
        self.question = statements.read(asked)
        goods = (GoodReply(text, self.question) for text in expected[:MAX_GOOD_REPLIES])
        self.goods = [good for good in goods if good.statement.terms]
        self.copied = tuple(
            sentence
            for sentence in _sentences(asked)
            if " " in sentence and not any(sentence in good.statement.text for good in self.goods)
        )

    def judge(self, text: str, heard: str = "") -> Judgement:
        """`heard` is what the agents said since the question. Copying a sentence of that earns nothing either."""
        if not self.goods:
            return Judgement(np.nan)
        reply = statements.read(text, self.copied + tuple(part for part in _sentences(heard) if part.count(" ") > 3))
        if not reply.terms:
            flag = "repeats" if statements.read(text).terms else ""
            return Judgement(0.0, flag, missed=tuple(idea for idea, _ in self.goods[0].ideas))
        readings: dict[str, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}
        options = []
        for good in self.goods:
            read = _with_zero_as(good.statement, reply)
            if read.text not in readings:
                meanings, spellings = vectors.of([term.word for term in read.terms])
                readings[read.text] = vectors.unit(meanings), spellings, gist_of(read.terms, meanings, self.question)
            meanings, spellings, gist = readings[read.text]
            alike = likeness(good, read, self.question, meanings, spellings)
            options.append((closeness_of(good, read, alike, gist), good, read, alike))
        options.sort(key=lambda option: -option[0])
        # A good reply given back word for word, but for a "not", is wrong however near it comes to another.
        for closeness, good, read, alike in options:
            if read.keys == good.statement.keys:
                return self._judge(closeness, good, read, alike)
        # Otherwise the nearest good reply may be contradicted where another, nearly as near, is not.
        judgements = []
        for closeness, good, read, alike in options[:3]:
            if closeness >= options[0][0] - 0.12:
                judgements.append(self._judge(closeness, good, read, alike))
                if not judgements[-1].flag:
                    break
        return max(judgements, key=lambda judgement: judgement.match)

    def _judge(self, closeness: float, good: GoodReply, reply: Statement, alike: np.ndarray) -> Judgement:
        found = found_in(good, reply, alike)
        match = min(max((closeness - 0.12) / 0.8, 0.0), 1.0)
        if good.asks_for_result:
            match = max(match, 0.6 + 0.4 * match) if found[good.results].min() == 1 else min(match, 0.45)
            if good.results[-1] == len(found) - 1 and len(reply.terms) <= 2 and found[good.results].min() == 1:
                match = max(match, 0.9)
        # A long paste covers every idea by chance.
        room = 2 * max(len(other.statement.terms) for other in self.goods) + 12
        match *= min(1.0, room / max(len(reply.keys - self.question.keys), 1))
        flag = self._flag(good, reply, alike)
        covered = [
            not flag and rows.any() and found[rows] @ good.shares[rows] >= 0.6 * good.shares[rows].sum()
            for _, rows in good.ideas
        ]
        return Judgement(
            match * VETO if flag else match,
            flag,
            covered=tuple(idea for (idea, _), there in zip(good.ideas, covered, strict=True) if there),
            missed=tuple(idea for (idea, _), there in zip(good.ideas, covered, strict=True) if not there),
        )

    def _flag(self, good: GoodReply, reply: Statement, alike: np.ndarray) -> str:
        asked = self.question.keys
        echoes = reply.keys <= asked and len(reply.keys) >= 0.7 * len(asked)
        if echoes and reply.keys != good.statement.keys and (good.new.any() or reply.keys == asked):
            return "repeats"
        wrong_number = counting.concludes_otherwise if good.worked else counting.miscounts
        if wrong_number(good.statement, reply, alike, self.question):
            return "number"
        if contradiction.chooses_otherwise(good.statement, reply, self.question):
            return "contradicts"
        return "contradicts" if contradiction.denies(good.statement, reply, alike, good.weights, self.question) else ""


@lru_cache(maxsize=1000)
def _sentences(text: str) -> list[str]:
    return [statements.spell(part).rstrip(".?!: ") for part in statements.sentences(text[: statements.MAX_CHARACTERS])]


def _with_zero_as(good: Statement, reply: Statement) -> Statement:
    """ "No net force" and "a net force of 0" say the same, so read the reply the way the good one is written."""
    if "0" in good.keys and not reply.amounts and re.search(r"\b(?:no \w|none|nothing)", reply.text):
        return statements.read(re.sub(r"\b(?:no(?= \w)|none|nothing)\b", "0", reply.text))
    if "0" in reply.keys and not good.amounts and re.search(r"\bno \w", good.text) and " not " not in reply.text:
        return statements.read(re.sub(r"\b0\b(?![.,]\d)", "not", reply.text))
    return reply
