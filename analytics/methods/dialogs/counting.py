"""Decides whether a reply gives another number than a good reply. `alike` is as in `contradiction`."""

import re

import numpy as np

from analytics.methods.dialogs.statements import Statement, Term

HEDGE = re.compile(r"\d\S* (?:\w+ )?or (?:maybe |\w = )?-?\d")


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
    invented = [column for column in strays if not _is_given(reply.terms[column], question)]
    if len(offered) == len(wanted) and any(
        column in invented and _place(good, row) == _place(reply, column)
        for row, column in zip(wanted, offered, strict=True)
    ):
        return True
    if missing:
        brief = len(good.terms) <= len(wanted) + 4 and len(missing) == len(wanted)
        in_its_place = bool(invented) and (len(offered) == len(wanted) > 1 or len(good.terms) - 1 in missing)
        return in_its_place or (brief and (bool(invented) or len(reply.terms) <= len(good.terms) + 1))
    return bool(invented) and _guesses(reply, len(invented) - len(wanted))


def concludes_otherwise(good: Statement, reply: Statement, alike: np.ndarray, question: Statement) -> bool:
    """For a worked solution: whether `reply` ends on a number that is neither its answer nor one of its steps.

    The way there may differ, so earlier numbers are not held against the reply.
    """
    offered = [column for column, term in enumerate(reply.terms) if term.quantity and term.sign >= 0]
    found = [column for column in offered if alike[-1, column] == 1 or not _is_given(reply.terms[column], question)]
    invented = [column for column in found if alike[:, column].max() < 1]
    return bool(invented) and (found[-1] in invented or _guesses(reply, len(invented)))


def _guesses(reply: Statement, spare: int) -> bool:
    """Whether the reply offers "this or that", or is little but a list with `spare` numbers too many."""
    return bool(HEDGE.search(reply.text)) or (
        spare > 2 and len(reply.amounts) > 0.7 * len(reply.terms) and "=" not in reply.text
    )


def _is_given(term: Term, question: Statement) -> bool:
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
