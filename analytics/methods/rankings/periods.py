"""Cuts a course into weeks, or into stretches of answers where it has no times."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.methods.encoding import Encoded

MOST_WEEKS = 20
STRETCHES = 8


@dataclass(frozen=True)
class Periods:
    of_answer: np.ndarray
    labels: list[str]  # Each names the end of its period.


def cut_periods(coded: Encoded, times: pd.Series, time_zone: str) -> Periods:
    """`times` is in the order of the frame, and the result in that of `coded`."""
    timed = times.notna().to_numpy()
    if 2 * timed.sum() > len(timed):
        weeks = _weeks(times, timed, time_zone)
        if len(weeks.labels) > 1:
            return Periods(weeks.of_answer[coded.row], weeks.labels)
    return _stretches(coded)


def _weeks(times: pd.Series, timed: np.ndarray, time_zone: str) -> Periods:
    """Weeks that hold answers, several at a time in a long course. Answers without a time count in the last."""
    days = times[timed].dt.tz_convert(time_zone).dt.tz_localize(None).to_numpy().astype("datetime64[D]")
    first_sunday = np.datetime64("1970-01-04")
    week, numbers = pd.factorize(-((first_sunday - days).astype(np.int64) // 7), sort=True)
    step = math.ceil(len(numbers) / MOST_WEEKS)
    last_weeks = [numbers[start : start + step][-1] for start in range(0, len(numbers), step)]
    period = np.full(len(timed), len(last_weeks) - 1, dtype=np.int8)
    period[timed] = week // step
    sundays = pd.DatetimeIndex(first_sunday + np.timedelta64(7, "D") * np.array(last_weeks))
    return Periods(period, [f"{sunday.day} {sunday:%b %Y}" for sunday in sundays])


def _stretches(coded: Encoded) -> Periods:
    """Each student's first so many answers. A sitting has no order within it, so it counts whole, at its end."""
    starts = np.flatnonzero(coded.opens_step)
    if len(starts) <= len(coded.students):
        return Periods(np.zeros(len(coded.row), dtype=np.int8), ["All answers"])
    sizes = np.diff(starts, append=len(coded.row))
    place = np.repeat(starts + sizes, sizes) - coded.bounds[coded.student]
    ends = np.unique(np.quantile(place, np.arange(1, STRETCHES + 1) / STRETCHES, method="inverted_cdf"))
    labels = [f"First {end:,} answers" if end > 1 else "First answer" for end in ends[:-1]]
    return Periods(np.searchsorted(ends, place).astype(np.int8), [*labels, "All answers"])
