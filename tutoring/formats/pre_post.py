"""Pre- and post-test results."""

import numpy as np
import pandas as pd

from tutoring.formats.containers import Source
from tutoring.formats.errors import InputError, gather, reject
from tutoring.formats.options import Options
from tutoring.formats.tables import read_table
from tutoring.formats.text import each, join_skills, key, student_id
from tutoring.formats.values import numbers, scores

COLUMNS = ("student", "skill", "test", "score", "seconds")
TESTS = {"pre": "pre", "pretest": "pre", "before": "pre", "post": "post", "posttest": "post", "after": "post"}


def read_pre_post(source: Source, options: Options | None = None) -> pd.DataFrame:
    """`student, skill, test, score, seconds`, with a row for each test question or for each skill's total.

    `score` is NaN where the file leaves it blank.
    """
    options = options or Options()
    table = read_table(source, COLUMNS[:4], ("max", "seconds"), sheet=options.sheet)
    table = table.reindex(columns=[*COLUMNS, "max"], fill_value="").astype("str")
    student, skill = each(table.student, student_id).astype("str"), each(table.skill, join_skills).astype("str")
    test = each(table.test, lambda cell: TESTS.get(key(cell), "")).astype("str")

    def durations() -> pd.Series:
        seconds = numbers(table.seconds)
        reject(table.seconds, seconds < 0, "{} is below 0")
        return seconds

    score, seconds, *_ = gather(
        lambda: scores(table.score, numbers(table["max"]).fillna(options.maximum or np.nan)),
        durations,
        lambda: reject(table.student, student == "", "the student is missing"),
        lambda: reject(table.skill, skill == "", "the skill is missing"),
        lambda: reject(table.test, test == "", '{} is neither "pre" nor "post"'),
    )
    if score.isna().all():
        raise InputError("The file has no scores.")
    return pd.DataFrame(dict(zip(COLUMNS, (student, skill, test, score, seconds), strict=True))).reset_index(drop=True)
