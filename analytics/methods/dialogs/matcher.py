"""The default matcher: how much of a good reply is there, by meaning, unless the reply contradicts it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analytics.methods.dialogs import contradiction, lexicon, statements, vectors
from analytics.methods.dialogs.statements import Statement, Term

GIVEN_WEIGHT = 0.25  # Of a term that the question already holds.
RESULT_WEIGHT = 2.0  # Of a number or expression that it does not.
VETO = 0.15  # The share of its match that a contradicting reply keeps.
MAX_GOOD_REPLIES = 50
IDEA_BREAK = re.compile(
    r"(?<=\w\w\w),? (?=(?:because|so|but|while|whereas|therefore) \w+ \w+ \w+)|, (?=and \w+ \w+ \w+)"
)


@dataclass(frozen=True, slots=True)
class Judgement:
    match: float
    flag: str = ""  # "contradicts", "number" or "repeats"
    covered: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()
    coverage: float = 0.0
    precision: float = 0.0


class GoodReply:
    """One expected reply, read and weighted once for all the replies that are compared with it."""

    def __init__(self, text: str, question: Statement) -> None:
        self.statement = statements.read(text)
        terms = self.statement.terms
        meanings, self.spellings = vectors.of([term.word for term in terms])
        self.meanings = vectors.unit(meanings)
        self.gist = _gist(terms, meanings, question)
        self.signs = np.array([term.sign for term in terms])
        self.new = np.array([term.key not in question.keys for term in terms], dtype=bool)
        self.numeric = np.array([term.exact for term in terms], dtype=bool)
        self.weights = np.where(self.new, np.where(self.numeric, RESULT_WEIGHT, 1), GIVEN_WEIGHT)
        # Everyday words, which have short vectors, matter less than the subject's own.
        self.shares = self.weights * np.where(self.numeric, 1, np.sqrt(np.linalg.norm(meanings, axis=1) / 12 + 0.01))
        self.shares /= self.shares.sum() or 1
        self.results = np.flatnonzero(self.numeric & self.new)
        last_line = statements.read((statements.sentences(text) or [""])[-1]).terms
        worked = len(last_line) == 1 and len(terms) > 1 and last_line[0].quantity is not None
        if worked:  # A worked solution that ends in its answer asks for that answer.
            self.results = np.array([len(terms) - 1])
        elif not len(self.results) and self.new.sum() <= 1:  # So does a choice between "this or that".
            offered = contradiction.options(question)
            chosen = np.flatnonzero([term.key in offered and term.sign > 0 for term in terms])
            self.results = chosen if len(chosen) == 1 else self.results
        self.asks_for_result = worked or (len(self.results) > 0 and (self.new & ~self.numeric).sum() <= 2)
        parts = [part for sentence in statements.sentences(text) for part in IDEA_BREAK.split(sentence)]
        keys = [term.key for term in terms]
        self.ideas = [(part, np.isin(keys, list(statements.read(part).keys))) for part in parts[:40]]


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
                readings[read.text] = vectors.unit(meanings), spellings, _gist(read.terms, meanings, self.question)
            meanings, spellings, gist = readings[read.text]
            alike = _likeness(good, read, self.question, meanings, spellings)
            options.append((_closeness(good, read, alike, gist), good, read, alike))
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
        found = _found(good, reply, alike)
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
            coverage=float(found @ good.shares),
            precision=float(alike.max(axis=0).clip(0).mean()),
        )

    def _flag(self, good: GoodReply, reply: Statement, alike: np.ndarray) -> str:
        asked = self.question.keys
        echoes = reply.keys <= asked and len(reply.keys) >= 0.7 * len(asked)
        if echoes and reply.keys != good.statement.keys and (good.new.any() or reply.keys == asked):
            return "repeats"
        if contradiction.miscounts(good.statement, reply, alike, self.question):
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


def _gist(terms: Sequence[Term], meanings: np.ndarray, question: Statement) -> np.ndarray:
    weights = np.array([0 if term.exact else 0.4 if term.key in question.keys else 1 for term in terms], "float32")
    return vectors.unit(weights @ meanings)


def _likeness(
    good: GoodReply, reply: Statement, question: Statement, meanings: np.ndarray, spellings: np.ndarray
) -> np.ndarray:
    spelt = good.spellings @ spellings.T
    alike = np.maximum(good.meanings @ meanings.T, spelt * (spelt > 0.72)).clip(0, 0.99).astype(float)
    for row, mine in enumerate(good.statement.terms):
        for column, theirs in enumerate(reply.terms):
            if mine.quantity and theirs.quantity:
                # The sum that was set equals its own answer, but copying it out is not answering.
                copied = theirs.key in question.keys and theirs.key != mine.key and not theirs.key.isdigit()
                alike[row, column] = not copied and mine.quantity.equals(theirs.quantity)
            elif mine.exact or theirs.exact:
                alike[row, column] = mine.key == theirs.key
            elif mine.key == theirs.key:
                alike[row, column] = 1
            elif relation := lexicon.relation(mine.key, theirs.key):
                alike[row, column] = 0.85 * relation
    return alike


def _found(good: GoodReply, reply: Statement, alike: np.ndarray) -> np.ndarray:
    """For each term of the good reply, how well the reply has it. An opposite counts where one side denies it."""
    reversed_ = np.outer(good.signs, [term.sign for term in reply.terms]) < 0
    return np.where(reversed_, np.maximum(-alike, 0.6 * alike), alike).max(axis=1).clip(0)


def _closeness(good: GoodReply, reply: Statement, alike: np.ndarray, gist: np.ndarray) -> float:
    coverage = float(_found(good, reply, alike) @ good.shares)
    by_gist = 0.4 * float(good.shares[~good.numeric].sum())
    return (1 - by_gist) * coverage + by_gist * float(good.gist @ gist)
