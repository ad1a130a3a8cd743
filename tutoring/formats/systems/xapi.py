"""xAPI statements, once `statements.as_record` has laid each out as a row."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tutoring.formats.headers import has
from tutoring.formats.reading import Draft, Format
from tutoring.formats.text import SKILL_SEPARATOR, among, distinct, each, repeats
from tutoring.formats.values import booleans, numbers

# Open edX says "evaluated".
ANSWERING = ("answered", "evaluated")
DURATION = re.compile(r"P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?")


def recognises(headers: Sequence[str], keys: set[str]) -> bool:
    return has(keys, "statement", "actor", "verb", "object", "scaled")


def read(draft: Draft) -> dict[str, pd.Series]:
    voiding = among(_verbs(draft), ("voided",))
    draft.voided = sorted({target.lower() for target in draft.table.named("object")[voiding]} - {""})
    draft.skip(voiding, "Voids another statement")
    draft.skip(draft.table.named("statement").isin(draft.voided), "Voided")
    draft.skip(~among(_verbs(draft), ANSWERING), "Not an answer")
    statement = draft.table.named("statement")
    draft.skip(repeats(statement) & (statement != ""), "Repeats a statement")
    draft.skip(_scores(draft).isna(), "No score")
    draft.skip(draft.table.named("actor") == "", "The actor has no id")
    draft.skip(draft.table.named("object") == "", "The object has no id")
    draft.skip(_has_parts(draft), "Its parts are counted instead")

    named = draft.table.named
    codes, durations = distinct(named("duration"))
    return {
        "student": named("actor"),
        "question": named("object"),
        "score": _scores(draft),
        "time": draft.times("timestamp"),
        "assessment": each(named("parent"), lambda parents: parents.split(SKILL_SEPARATOR)[0]),
        "name": named("name"),
        "seconds": pd.Series(np.array([_seconds(text) for text in durations], dtype=float)[codes]),
        "statement": named("statement"),
        "title": named("title"),
    }


def _verbs(draft: Draft) -> pd.Series:
    return each(draft.table.named("verb"), lambda address: address.rstrip("/").rpartition("/")[2])


def _scores(draft: Draft) -> pd.Series:
    scaled, raw, low, high = (numbers(draft.table.named(part)).to_numpy() for part in ("scaled", "raw", "min", "max"))
    low = np.nan_to_num(low)
    share = np.where(np.isnan(scaled), (raw - low) / np.where(high > low, high - low, np.nan), scaled)
    success = booleans(draft.table.named("success")).to_numpy(dtype=float, na_value=np.nan)
    return pd.Series(np.where(np.isnan(share), success, share).clip(0, 1))


def _has_parts(draft: Draft) -> np.ndarray:
    """Which statements are about an activity whose parts the same student also answered."""
    rows = list(zip(*(draft.table.named(name).tolist() for name in ("actor", "object", "parent")), strict=True))
    wholes = {
        (actor, whole) for actor, part, parents in rows for whole in parents.split(SKILL_SEPARATOR) if whole != part
    }
    return np.array([(actor, activity) in wholes for actor, activity, _ in rows], dtype=bool)


def _seconds(duration: str) -> float:
    match = DURATION.fullmatch(duration[:40])
    if not match or not any(match.groups()):
        return np.nan
    return sum(float(count or 0) * unit for count, unit in zip(match.groups(), (86_400, 3600, 60, 1), strict=True))


FORMAT = Format("xapi", "xAPI statements", recognises, read)
