"""A good reply, and how near another reply comes to it, term by term and in gist."""

import re
from collections.abc import Sequence

import numpy as np

from analytics.methods.dialogs import contradiction, lexicon, statements, vectors
from analytics.methods.dialogs.statements import Statement, Term

GIVEN_WEIGHT = 0.25  # Of a term that the question already holds.
IDEA_BREAK = re.compile(
    r"(?<=\w\w\w),? (?=(?:because|so|but|while|whereas|therefore) \w+ \w+ \w+)|, (?=and \w+ \w+ \w+)"
)


class GoodReply:
    """One expected reply, read and weighted once for all the replies that are compared with it."""

    def __init__(self, text: str, question: Statement) -> None:
        self.statement = statements.read(text)
        terms = self.statement.terms
        meanings, self.spellings = vectors.of([term.word for term in terms])
        self.meanings = vectors.unit(meanings)
        self.gist = gist_of(terms, meanings, question)
        self.signs = np.array([term.sign for term in terms])
        self.new = np.array([term.key not in question.keys for term in terms], dtype=bool)
        self.numeric = np.array([term.exact for term in terms], dtype=bool)
        self.weights = np.where(self.new, 1, GIVEN_WEIGHT)
        self.shares = self.weights / (self.weights.sum() or 1)
        self.results = np.flatnonzero(self.numeric & self.new)
        last_line = statements.read((statements.sentences(text) or [""])[-1]).terms
        self.worked = len(last_line) == 1 and len(terms) > 1 and last_line[0].quantity is not None
        if self.worked:  # A worked solution that ends in its answer asks for that answer.
            self.results = np.array([len(terms) - 1])
        elif not len(self.results) and self.new.sum() <= 1:  # So does a choice between "this or that".
            offered = contradiction.options(question)
            chosen = np.flatnonzero([term.key in offered and term.sign > 0 for term in terms])
            self.results = chosen if len(chosen) == 1 else self.results
        self.asks_for_result = self.worked or (len(self.results) > 0 and (self.new & ~self.numeric).sum() <= 2)
        parts = [part for sentence in statements.sentences(text) for part in IDEA_BREAK.split(sentence)]
        keys = [term.key for term in terms]
        self.ideas = [(part, np.isin(keys, list(statements.read(part).keys))) for part in parts[:40]]


def gist_of(terms: Sequence[Term], meanings: np.ndarray, question: Statement) -> np.ndarray:
    weights = [0 if term.exact else GIVEN_WEIGHT if term.key in question.keys else 1 for term in terms]
    return vectors.unit(np.array(weights, "float32") @ meanings)


def likeness(
    good: GoodReply, reply: Statement, question: Statement, meanings: np.ndarray, spellings: np.ndarray
) -> np.ndarray:
    """A row per term of the good reply and a column per term of the reply: 1 for the same, negative for opposites."""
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
    # A word that stands for one term says little for another.
    return alike * np.where((alike > 0) & (alike < alike.max(axis=0)), 0.4, 1)


def found_in(good: GoodReply, reply: Statement, alike: np.ndarray) -> np.ndarray:
    """For each term of the good reply, how well the reply has it. An opposite counts where one side denies it."""
    reversed_ = np.outer(good.signs, [term.sign for term in reply.terms]) < 0
    return np.where(reversed_, np.maximum(-alike, 0.6 * alike), alike).max(axis=1).clip(0)


def closeness_of(good: GoodReply, reply: Statement, alike: np.ndarray, gist: np.ndarray) -> float:
    coverage = float(found_in(good, reply, alike) @ good.shares)
    by_gist = 0.4 * float(good.shares[~good.numeric].sum())
    return (1 - by_gist) * coverage + by_gist * float(good.gist @ gist)
