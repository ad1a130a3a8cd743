"""One material and one skill: students who have just used it, against like students who had not yet.

Students choose to study for two reasons that the data cannot tell apart. If they react to a bad run, the right
comparison is with students who had the same scores. If they know that they are weak, it is of each student's own
change. Each comparison errs in the other's case, and in opposite directions, so the interval spans both.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

NEVER = np.iinfo(np.int64).max
LEAST_STUDENTS = 8
LEAST_CONTRAST = 0.3
WIDENING = 1.2  # left alone, the gap between weak and strong students may grow by this much


@dataclass(frozen=True)
class Comparison:
    users: int
    others: int
    effects: tuple[float, ...] = ()  # none where there is too little data
    errors: tuple[float, ...] = ()
    score_after: float = np.nan

    def interval(self, confidence: float) -> tuple[float, float]:
        margins = stdtrit(min(self.users, self.others) - 1, (1 + confidence) / 2) * np.array(self.errors)
        return float(max((self.effects - margins).min(), -1)), float(min((self.effects + margins).max(), 1))


def just_used(moments: pd.DataFrame, first_use: np.ndarray) -> np.ndarray:
    """Which moments are a student's first work on the skill since first using the material."""
    used = first_use[moments.student.to_numpy()]
    return (moments.previous_time.to_numpy() <= used) & (used < moments.time.to_numpy())


def compare(moments: pd.DataFrame, first_use: np.ndarray, rivals: list[np.ndarray]) -> Comparison:
    """`first_use` has each student's time of first use, or NEVER. `rivals` has the same for other materials."""
    student, time = moments.student.to_numpy(), moments.time.to_numpy()
    used, known = first_use[student], moments.known.to_numpy()
    treated = just_used(moments, first_use)
    # Those who turn to the material later stay in the comparison: dropping them would keep only the lucky.
    # The effect is scaled up instead, by the share of their next answers that came after their use.
    exposure = _exposure(moments, first_use)

    stage = (4 * np.log2(1 + moments.practice.to_numpy())).astype(int)
    treated, waiting = treated & known, (time <= used) & known
    users, others = (np.bincount(stage, group) for group in (treated, waiting))
    rows = np.flatnonzero((treated | waiting) & (users * others > 0)[stage])
    treated, stage, student = treated[rows], stage[rows], student[rows]
    weight = np.where(treated, 1, users[stage] / others[stage])
    by_student = np.bincount(student[~treated], weight[~treated])
    counts = int(treated.sum()), round(by_student.sum() ** 2 / ((by_student**2).sum() + 1e-9))
    if min(counts) < LEAST_STUDENTS:
        return Comparison(*counts)

    def column(name: str) -> np.ndarray:
        return moments[name].to_numpy()[rows]

    setting = [rival[student] < column(moment) for rival in rivals for moment in ("time", "previous_time")]
    setting.append((column("time") - time.min()) / max(np.ptp(time), 1))
    history = [column(name) for name in ("standing", "recent", "overall")]
    # Turning to a rival during the next answers is both a cause and a result of their scores, so try it both ways.
    settings = [setting, setting + [_exposure(moments, rival)[rows] for rival in rivals]] if rivals else [setting]
    fits = [
        _effect(outcome, treated, exposure[rows], controls + more, stage, weight, student)
        for outcome, controls in ((column("after"), history), (column("after") - WIDENING * column("before"), []))
        for more in settings
    ]
    effects, errors = zip(*fits, strict=True)
    if np.isnan(effects).any():
        return Comparison(*counts)
    return Comparison(*counts, effects, errors, column("score_after")[treated].mean())


def _exposure(moments: pd.DataFrame, first_use: np.ndarray) -> np.ndarray:
    """Per moment, the share of the next answers that came after the student first used the material."""
    student, start, end = (moments[name].to_numpy() for name in ("student", "start", "end"))
    at, exposed_from = just_used(moments, first_use), np.full(len(first_use), NEVER)
    exposed_from[student[at]] = start[at]
    return np.clip(end - exposed_from[student], 0, end - start) / (end - start)


def _effect(
    outcome: np.ndarray,
    treated: np.ndarray,
    exposure: np.ndarray,
    controls: list[np.ndarray],
    stage: np.ndarray,
    weight: np.ndarray,
    student: np.ndarray,
) -> tuple[float, float]:
    """Weighted instrumental regression within stages of practice, with its error clustered by student."""
    table = np.array([outcome, treated, exposure, *controls], float)
    mass = np.bincount(stage, weight) + 1e-12
    for row in table:
        row -= (np.bincount(stage, weight * row) / mass)[stage]
    table *= np.sqrt(weight)
    main, adjust = table[:3], table[3:]
    spread = main[1] @ main[1]
    outcome, treated, exposure = main - (main @ adjust.T) @ np.linalg.pinv(adjust @ adjust.T, 1e-10) @ adjust
    contrast = treated @ exposure
    if contrast < LEAST_CONTRAST * (treated @ treated) or treated @ treated < 0.05 * spread:
        return np.nan, np.nan
    effect = treated @ outcome / contrast
    by_student = np.bincount(student, treated * (outcome - effect * exposure))
    students = len(np.unique(student))
    small_sample = students / max(students - len(controls) - 2, 1)
    return effect, max(np.sqrt(small_sample * (by_student @ by_student)) / contrast, 1e-3)
