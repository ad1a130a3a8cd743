"""Moments at which a student is about to work on a skill: how they had done until then, and how they did next."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analytics.methods.arrays import changes, run_starts
from analytics.methods.questions.attempts import skill_shares, skills_named

WINDOW = 10  # answers that make up "next"; a sitting is never cut short
RECENT = 4
LEAST_HISTORY = 3


def moments_by_skill(answers: pd.DataFrame, student: np.ndarray) -> Iterator[tuple[str, pd.DataFrame]]:
    """For each skill, its moments in order of student and time. Every answer must have a time.

    Scores are measured against the question's mean, so that meeting easier questions is no gain.
    """
    time = answers.time.array.asi8
    order = np.lexsort((time, student))
    student, time, score = student[order], time[order], answers.score.to_numpy(float)[order]
    question = pd.factorize(answers.question)[0][order]
    label, labels = pd.factorize(answers.skill)
    label = label[order]
    label_mean = (np.bincount(label, score) / np.bincount(label))[label]
    excess = score - label_mean
    excess -= (np.bincount(question, excess) / (np.bincount(question) + 5))[question]
    del order, question, label_mean

    first, now = run_starts(changes(student)), run_starts(changes(student) | changes(time))
    history = now - first
    running = np.concatenate([[0], excess.cumsum()])
    overall = (running[now] - running[first]) / np.maximum(history, 1)
    del first, now, running

    skills = skills_named(labels)
    by_label = pd.Series(label).groupby(label).indices
    holds = skill_shares(pd.Series(labels), skills).tocsc()
    for number, skill in enumerate(skills):
        rows = np.sort(np.concatenate([by_label[code] for code in holds[:, [number]].nonzero()[0]]))
        moments = _moments(student[rows], time[rows], score[rows], excess[rows], overall[rows], history[rows])
        yield skill, moments


def _moments(
    student: np.ndarray,
    time: np.ndarray,
    score: np.ndarray,
    excess: np.ndarray,
    overall: np.ndarray,
    history: np.ndarray,
) -> pd.DataFrame:
    block = run_starts(changes(student) | changes(time))
    at = np.unique(block)
    first, last = run_starts(changes(student))[at], np.searchsorted(student, student[at], "right")
    end = np.searchsorted(block, block[np.minimum(at + WINDOW, last) - 1], "right")
    practice, running, scores = at - first, np.append(0, excess.cumsum()), np.append(0, score.cumsum())
    earlier = running[at] - running[first]
    lately = np.maximum(np.minimum(block[np.maximum(at - RECENT, 0)], at), first)
    return pd.DataFrame(
        {
            "student": student[at],
            "time": time[at],
            "previous_time": np.where(practice > 0, time[at - 1], np.iinfo(np.int64).min),
            "start": at,
            "end": end,
            "practice": practice,
            "known": history[at] >= LEAST_HISTORY,
            "before": np.where(practice > 0, earlier / np.maximum(practice, 1), overall[at]),
            "standing": earlier / (practice + 3),
            "recent": (running[at] - running[lately]) / np.maximum(at - lately, RECENT),
            "overall": overall[at],
            "after": (running[end] - running[at]) / (end - at),
            "score_after": (scores[end] - scores[at]) / (end - at),
        }
    )
