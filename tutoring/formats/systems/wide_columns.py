"""Which columns of a student-by-question table are questions, and what their headers say."""

import re
from collections.abc import Sequence

import numpy as np

from tutoring.formats.grid import Grid
from tutoring.formats.headers import (
    ALIASES,
    BACKGROUND,
    FIRST_NAMES,
    FULL_NAMES,
    LAST_NAMES,
    PEOPLE,
    POSITIONAL,
    SUMMARY,
)
from tutoring.formats.marking import UNANSWERED
from tutoring.formats.text import among, key
from tutoring.formats.values import marks, number

WHO = (*(name for name in ALIASES["student"] if name not in PEOPLE), "id", *PEOPLE)
NAMES = (*FULL_NAMES, *FIRST_NAMES, *LAST_NAMES)
NOT_QUESTIONS = {
    *WHO,
    *NAMES,
    *BACKGROUND,
    *ALIASES["section"],
    *ALIASES["time"],
    *ALIASES["max"],
    "sitting",
    "seconds",
}
POINTS = r"(?P<points>\d+(?:[.,]\d+)?)"
# "Q1 (5)" is worth 5 points, whereas "Quiz (2)" may be the second quiz.
BARE_MAXIMUM = re.compile(r"(?P<name>.{1,20}?)\s*[(\[](?P<points>\d\d?)[)\]]")
MAXIMUM_IN_HEADER = [
    re.compile(rf"(?P<name>.+?)\s*{ending}", re.IGNORECASE | re.DOTALL)
    for ending in (
        rf"[(\[]\s*{POINTS}\s*(?:pts?|points?|marks?|punkte?|p|max)\.?\s*[)\]]",
        rf"[(\[]\s*(?:max(?:imum)?[.:=]?|out of|/)\s*{POINTS}\s*(?:pts?|points?|marks?)?\s*[)\]]",
        rf"\b(?:out of|max)\s+{POINTS}",
        # Not a date such as "Quiz 10/14".
        rf"(?:(?<=\s)|(?<=[^\W\d])|(?<=[^\W\d]\d)|(?<=[^\W\d]\d\d))/\s*{POINTS}",
    )
]


def bare_maxima(headers: Sequence[str]) -> dict[str, tuple[str, float]]:
    """Name and maximum by header, if all are like "Q1 (5)". In "Q1 (1)" and "Q1 (2)", the numbers are parts."""
    matches = [match for header in headers if (match := BARE_MAXIMUM.fullmatch(header))]
    if len({match["name"] for match in matches if POSITIONAL.fullmatch(match["name"])}) < len(headers):
        return {}
    return {match[0]: (match["name"], number(match["points"])) for match in matches}


def question_columns(table: Grid, used: set[int]) -> list[int]:
    """The columns that mostly hold scores, and are neither totals nor facts about the student."""
    points = {}
    for position, header in enumerate(table.headers):
        name = split_header(header)[0]
        if header and position not in used and key(name) not in NOT_QUESTIONS and not SUMMARY.search(name):
            cells = table.text(position)
            found, given = marks(cells)[0], (~among(cells, UNANSWERED)).sum()
            if 2 * np.isfinite(found).sum() >= given and (given or POSITIONAL.fullmatch(name)):
                points[position] = np.nan_to_num(found)
    # A total under any other name is still the sum of the rest.
    half = sum(points.values(), np.zeros(len(table))) / 2
    may_be_total = len(points) > 2 and len(np.unique(half)) > 1
    totals = [n for n in points if may_be_total and not POSITIONAL.fullmatch(split_header(table.headers[n])[0])]
    return [n for n in points if not (n in totals and half.max() > 1 and np.allclose(points[n], half))]


def split_header(header: str) -> tuple[str, float]:
    """A question's name, and the maximum that its header states."""
    for pattern in MAXIMUM_IN_HEADER if len(header) < 1000 else ():
        if match := pattern.fullmatch(header):
            return match["name"], number(match["points"])
    return header, np.nan
