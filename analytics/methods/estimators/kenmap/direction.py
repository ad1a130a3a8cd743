"""Holds an estimate where the model would move it the wrong way: up after a wrong answer, or down after a right one."""

from collections.abc import Callable

import numpy as np

from analytics.methods.arrays import Array, run_ends
from analytics.methods.estimators.history import History, Queries

# A correction halves with so many answers in other skills, and ends after so many.
HALF_LIFE, LIFE = 3.0, 36


def remaining(idle: Array) -> Array:
    answers = np.expm1(idle).round()
    return 0.5 ** (answers / HALF_LIFE) * (answers <= LIFE)


def corrections(history: History, queries: Queries, judge: Callable[[Queries], tuple[Array, Array]]) -> Array:
    """Per link, what to add to the log-odds just after it. A last 0 stands for "no link".

    `judge` gives each query's log-odds and idleness. A sitting counts as one answer, and as right or wrong only if
    all of it is.
    """
    data, result = history.data, np.zeros(len(history.by_cell) + 1)
    if not len(history.by_cell):
        return result
    links = history.by_cell[np.append(history.opens_step[1:], True)]
    answer, student = data.link_answer[links], data.link_student[links]
    start, end = data.step_start[answer], run_ends(data.opens_step)[answer]
    follows = ~history.opens_cell[history.opens_step] & (start - np.roll(end, 1) <= LIFE)
    # Chains of answers whose corrections have ended before any query need not be worked out.
    earliest = np.full(len(data.students), len(data.score))
    np.minimum.at(earliest, queries.student, queries.cut)
    felt = end[run_ends(~follows) - 1] + LIFE >= earliest[student]
    if not felt.any():
        return result
    links, answer, student, follows = links[felt], answer[felt], student[felt], follows[felt]
    skill, cuts = data.link_skill[links], np.concatenate([start[felt], end[felt]])
    odds, idle = judge(Queries(np.tile(student, 2), np.tile(skill, 2), cuts))
    (before, after), keep = np.split(odds, 2), remaining(idle[: len(links)])

    step, starts = np.cumsum(data.opens_step)[answer] - 1, np.flatnonzero(data.opens_step)
    lowest = np.where(np.maximum.reduceat(data.score, starts)[step] == 0, -np.inf, 0)
    highest = np.where(np.minimum.reduceat(data.score, starts)[step] == 1, np.inf, 0)
    held = np.clip(before - after, lowest, highest)
    # A held estimate is where the next answer starts from, so each correction is passed down its cell.
    passes, moved = np.append(follows[1:], False), np.flatnonzero(held)
    while len(moved):
        later = moved[passes[moved]] + 1
        update = np.clip(before[later] + keep[later] * held[later - 1] - after[later], lowest[later], highest[later])
        moved = later[update != held[later]]
        held[later] = update
    result[links] = held
    return result
