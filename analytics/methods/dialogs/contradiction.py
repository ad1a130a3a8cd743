"""Decides whether a reply says the opposite of a good reply.

`alike` has a row per term of the good reply and a column per term of the reply, and is negative for opposites.
"""

import re
from collections import defaultdict

import numpy as np

from analytics.methods.dialogs import lexicon
from analytics.methods.dialogs.statements import Statement

SAME = 0.6  # Terms at least this alike are taken for one.
CHOICE = re.compile(r"(?<![\w/.])(\w[\w/.]*),? or (?:the |an? )?(\w(?:[\w/.]*\w)?)")
CONDITION = re.compile(r"\b(?:if|when|whenever|as)\b|^the (?:more|less|\w+er) (?:the|it|you|a)\b")


def denies(good: Statement, reply: Statement, alike: np.ndarray, weights: np.ndarray, question: Statement) -> bool:
    """Whether some clause of `good` comes back in `reply` with its sense reversed."""
    if None not in (good.verdict, reply.verdict) and good.verdict != reply.verdict:
        return True
    pairs: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for row, column in np.argwhere(np.abs(alike) >= SAME).tolist():
        found = pairs[good.terms[row].clause, reply.terms[column].clause]
        if row not in found or alike[row, column] > alike[row, found[row]]:
            found[row] = column
    # Two reversals cancel, even across clauses: "when it is longer, it is lower" for "when shorter, higher".
    turned = np.flatnonzero((alike.min(axis=1) <= -SAME) & (alike.max(axis=1) < SAME))
    mirrored = len({good.terms[row].clause for row in turned}) == 2 and bool(CONDITION.search(good.text))
    agreeing: dict[tuple[str, int], float] = defaultdict(float)
    reversals = []
    for (mine, theirs), found in pairs.items():
        signs = [good.terms[row].sign * reply.terms[column].sign for row, column in found.items()]
        if not any(signs) and all(good.terms[row].sign > 0 for row in found):
            denied = {term.key for term in reply.terms if term.clause == theirs and term.sign < 0}
            signs = [-1] if denied and denied <= question.keys else signs  # "Canberra is not the capital"
        opposites = sum(alike[row, column] < 0 and not (mirrored and row in turned) for row, column in found.items())
        shared = sum(weights[row] for row in found)
        if (opposites + (sum(signs) < 0) + _compares_backwards(good, reply, found)) % 2:
            reversals.append((mine, theirs, shared))
        elif any(signs):
            for side in (("good", mine), ("reply", theirs)):
                agreeing[side] = max(agreeing[side], shared)
    for mine, theirs, shared in reversals:
        whole = sum(weight for term, weight in zip(good.terms, weights, strict=True) if term.clause == mine)
        unexplained = shared > max(agreeing["good", mine], agreeing["reply", theirs])
        word_for_word = len(pairs[mine, theirs]) > 1 and shared >= 0.99 * whole
        if unexplained and (word_for_word or (shared >= 0.55 * whole and shared >= 0.12 * weights.sum())):
            return True
    return False


def _compares_backwards(good: Statement, reply: Statement, found: dict[int, int]) -> bool:
    """Whether the things compared have changed sides: "B is larger than A" for "A is larger than B"."""
    if " than " not in good.text or " than " not in reply.text:
        return False
    pivots = [row for row in found if good.terms[row].key in lexicon.ENDS or good.terms[row].word.endswith("er")]
    pivots = [row for row in pivots if re.search(rf"{re.escape(good.terms[row].word)} (\w+ )?than", good.text)]
    if not pivots:
        return False
    crossed = {row < pivots[0] for row in found if (row - pivots[0]) * (found[row] - found[pivots[0]]) < 0}
    return len(crossed) == 2


def chooses_otherwise(good: Statement, reply: Statement, question: Statement) -> bool:
    """Whether the question offers "this or that", and the reply takes the other one."""
    offered = options(question)
    right, taken = ({term.key for term in side.terms if term.sign >= 0} & offered for side in (good, reply))
    return len(right) == 1 and bool(taken - right) and len(reply.terms) <= len(good.terms) + (0 if right & taken else 3)


def options(question: Statement) -> set[str]:
    found = CHOICE.search(question.text) if " or " in question.text else None
    return {lexicon.stem(option) for option in found.groups()} if found else set()
