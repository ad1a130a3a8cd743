"""Decides whether a reply says the opposite of a good reply, or gives another number.

`alike` has a row per term of the good reply and a column per term of the reply, and is negative for opposites.
"""

import re
from collections import defaultdict

import numpy as np

from analytics.methods.dialogs import lexicon
from analytics.methods.dialogs.statements import Statement, Term

SAME = 0.6  # Terms at least this alike are taken for one.
CHOICE = re.compile(r"(?<![\w/.])(\w[\w/.]*),? or (?:the |an? )?(\w(?:[\w/.]*\w)?)")
CONDITION = re.compile(r"\b(?:if|when|whenever|as)\b|^the (?:more|less|\w+er) (?:the|it|you|a)\b")
HEDGE = re.compile(r"\d\S* (?:\w+ )?or (?:maybe |\w = )?-?\d")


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


def miscounts(good: Statement, reply: Statement, alike: np.ndarray, question: Statement) -> bool:
    """Whether `reply` puts another number or expression in the place of one in `good`, or offers several."""
    wanted = [row for row, term in enumerate(good.terms) if term.quantity and term.sign >= 0]
    offered = [column for column, term in enumerate(reply.terms) if term.quantity and term.sign >= 0]
    if not wanted or not offered:
        return False
    strays = [column for column in offered if alike[:, column].max() < 1]
    missing = [row for row in wanted if alike[row, offered].max() < 1]
    for row in wanted:
        label, *neighbours = _place(good, row)
        if label and (named := [column for column in offered if _place(reply, column)[0] == label]):
            if (
                alike[row, named[-1]] < 1
                and alike[[i for i in wanted if _place(good, i)[0] == label], named[-1]].max() < 1
            ):
                return True
        elif row in missing:
            for column in strays:
                if any(
                    word and word == other for word, other in zip(neighbours, _place(reply, column)[1:], strict=True)
                ):
                    return True
    if not strays:
        return _swapped(good, reply, alike, wanted, offered)
    invented = [column for column in strays if not is_given(reply.terms[column], question)]
    if len(offered) == len(wanted) and any(
        column in invented and _place(good, row) == _place(reply, column)
        for row, column in zip(wanted, offered, strict=True)
    ):
        return True
    if missing:
        brief = len(good.terms) <= len(wanted) + 4 and len(missing) == len(wanted)
        in_its_place = bool(invented) and (len(offered) == len(wanted) > 1 or len(good.terms) - 1 in missing)
        return in_its_place or (brief and (bool(invented) or len(reply.terms) <= len(good.terms) + 1))
    hedged = HEDGE.search(reply.text) or (len(invented) > len(wanted) + 2 and len(offered) > 0.7 * len(reply.terms))
    return bool(invented and hedged)


def is_given(term: Term, question: Statement) -> bool:
    """Whether the question itself writes this quantity. Working it out, as 8/2 to 4, makes it new."""
    return term.key in question.keys


def _place(statement: Statement, index: int) -> tuple[str, str, str]:
    """What a quantity is attached to: its label, and the words before and after it in its clause."""
    term = statement.terms[index]
    near = [statement.terms[i] if 0 <= i < len(statement.terms) else term for i in (index - 1, index + 1)]
    before, after = (other.key if other.clause == term.clause and not other.quantity else "" for other in near)
    return term.quantity.label if term.quantity else "", before, after


def _swapped(good: Statement, reply: Statement, alike: np.ndarray, wanted: list[int], offered: list[int]) -> bool:
    """The right numbers in each other's places: "1 hydrogen and 2 oxygen" for "2 hydrogen and 1 oxygen"."""
    places = [_place(good, row) for row in wanted]
    if places != [_place(reply, column) for column in offered] or len(set(places)) < len(places):
        return False
    return all(map(any, places)) and bool(alike[wanted, offered].min() < 1)
