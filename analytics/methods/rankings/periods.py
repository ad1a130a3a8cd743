"""Cuts a course into weeks, or into stretches of answers where it has no times."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

MOST_WEEKS = 20
STRETCHES = 8


@dataclass(frozen=True)
class Periods:
    of_answer: np.ndarray
    labels: list[str]  # Each names the end of its period.


def cut_periods(answers: pd.DataFrame, time_zone: str = "UTC") -> Periods:
    timed = answers["time"].notna().to_numpy()
    if 2 * timed.sum() > len(timed):
        weeks = _weeks(answers["time"], timed, time_zone)
        if len(weeks.labels) > 1:
            return weeks
    return _stretches(answers)


def _weeks(times: pd.Series, timed: np.ndarray, time_zone: str) -> Periods:
    """Weeks that hold answers, several at a time in a long course. Answers without a time count in the last."""
    days = times[timed].dt.tz_convert(time_zone).dt.tz_localize(None).to_numpy().astype("datetime64[D]")
    first_sunday = np.datetime64("1970-01-04")
    week, numbers = pd.factorize(-((first_sunday - days).astype(np.int64) // 7), sort=True)
    step = math.ceil(len(numbers) / MOST_WEEKS)
    last_weeks = [numbers[start : start + step][-1] for start in range(0, len(numbers), step)]
    period = np.full(len(timed), len(last_weeks) - 1, dtype=np.int8)
    period[timed] = week // step
    sundays = pd.DatetimeIndex(first_sunday + 7 * np.array(last_weeks))
    return Periods(period, [f"{sunday.day} {sunday:%b %Y}" for sunday in sundays])


def _stretches(answers: pd.DataFrame) -> Periods:
    """Each student's first so many answers. A sitting has no order within it, so it counts whole, at its end."""
    if answers.empty:
        return Periods(np.zeros(0, dtype=np.int8), ["All answers"])
    ordered = answers[["student", "sitting", "time"]].sort_values("time", kind="stable")
    place = ordered.groupby("student", observed=True).cumcount() + 1
    sitting_end = place.groupby([ordered["student"], ordered["sitting"]], observed=True).transform("max")
    place = place.where(ordered["sitting"] == "", sitting_end)
    began_alone = (place == place.groupby(ordered["student"], observed=True).transform("min")).all()
    shares = np.arange(1, STRETCHES + 1) / STRETCHES
    ends = np.unique(np.quantile(place, shares[-1:] if began_alone else shares, method="inverted_cdf"))
    period = np.searchsorted(ends, place.reindex(answers.index)).astype(np.int8)
    return Periods(period, [f"First {end:,} answers" for end in ends[:-1]] + ["All answers"])
