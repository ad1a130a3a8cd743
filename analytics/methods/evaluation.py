"""How well each method does on students it did not learn from: cross-validation by student.

Wherever a held-out student has given 0, 1, 2, 3, 5 or 10 answers in a skill, the estimate is compared with the mean of
their next answers in it (five, or as many as remain). A sitting's answers are revealed in a shuffled order.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.methods.encoding import UNTAGGED, Encoded, encode
from analytics.methods.estimators import METHODS
from analytics.methods.estimators.blend import class_averages
from analytics.methods.estimators.history import History, Queries, batches
from tutoring.formats.errors import InputError

CLASS_AVERAGE = "class average"
COUNTS = (0, 1, 2, 3, 5, 10)
FOLDS = 5
FEWEST_STUDENTS = 5
MOST_ANSWERS = 250_000
MOST_STUDENTS = 1000
RESAMPLES = 1000


@dataclass(frozen=True)
class Evaluation:
    """`answers` is the number of the student's answers in the skill that were known; `error` is root mean squared."""

    by_skill: pd.DataFrame  # method, skill, answers, cases, error
    by_answers: pd.DataFrame  # method, answers, cases, error
    calibration: pd.DataFrame  # method, estimate, observed, cases: a row per tenth of the scale that occurs
    # method, error, removed, low, high, cold, students. `removed` is the share of the class average's squared error
    # that the method removes, `low` and `high` are its 90% interval, and `cold` is the same share at 0 answers.
    summary: pd.DataFrame


def evaluate(
    answers: pd.DataFrame, methods: Iterable[str] = METHODS, progress: Callable[[float], object] = lambda done: None
) -> Evaluation:
    """Uses a sample of the students of a large course. Raises InputError, in a teacher's words, on too little data."""
    methods = list(methods)
    data = encode(answers, keep_untagged=True).sample(MOST_ANSWERS, MOST_STUDENTS)
    if len(data.students) < FEWEST_STUDENTS:
        raise InputError(f"Measuring accuracy takes answers from at least {FEWEST_STUDENTS} students.")
    if not (data.skills != UNTAGGED)[data.link_skill].any():
        raise InputError("Measuring accuracy takes questions that are tagged with skills.")
    data = data.take(np.argsort(data.fingerprints))
    fold, pieces = np.arange(len(data.students)) % FOLDS, []
    for number in range(FOLDS):
        held_out = np.flatnonzero(fold == number)
        cases = _cases(data.take(np.flatnonzero(fold != number)), data.take(held_out), methods)
        pieces.append(cases.assign(student=held_out[cases["student"]]))
        progress((number + 1) / FOLDS)
    cases = pd.concat(pieces).melt(["student", "skill", "answers", "observed"], None, "method", "estimate")
    cases["squared"] = (cases["estimate"] - cases["observed"]) ** 2
    cases["method"] = pd.Categorical(cases["method"], [*methods, CLASS_AVERAGE])
    tables = _errors(cases, "skill", "answers"), _errors(cases, "answers"), _calibration(cases), _summary(cases)
    return Evaluation(*(table.astype({"method": "str"}) for table in tables))


def _cases(training: Encoded, held_out: Encoded, methods: list[str]) -> pd.DataFrame:
    fitted = {name: METHODS[name]().fit_encoded(training) for name in methods}
    averages, pieces, first = class_averages(training), [], 0
    for batch in batches(held_out):
        history = History(batch)
        links = np.flatnonzero(np.isin(history.seen, COUNTS) & (batch.skills != UNTAGGED)[batch.link_skill])
        queries = Queries.before_answers(batch, links)
        total, count = history.upcoming(batch.link_score)
        columns = {
            "student": first + queries.student,
            "skill": batch.skills[queries.skill],
            "answers": history.seen[links],
            "observed": total[links] / count[links],
            CLASS_AVERAGE: averages[queries.skill],
        }
        estimates = {name: method.predict(batch, queries).estimate for name, method in fitted.items()}
        pieces.append(pd.DataFrame(columns | estimates))
        first += len(batch.students)
    return pd.concat(pieces)


def _errors(cases: pd.DataFrame, *by: str) -> pd.DataFrame:
    table = cases.groupby(["method", *by], as_index=False)["squared"].agg(cases="size", error="mean")
    return table.assign(error=np.sqrt(table["error"]))


def _calibration(cases: pd.DataFrame) -> pd.DataFrame:
    tenth = np.minimum((cases["estimate"] * 10).round(6) // 1, 9).rename("tenth")
    bins = cases.groupby(["method", tenth])
    table = bins[["estimate", "observed"]].mean().assign(cases=bins.size())
    return table.reset_index().drop(columns="tenth")


def _summary(cases: pd.DataFrame) -> pd.DataFrame:
    """The interval comes from reweighting whole students at random (a Bayesian bootstrap)."""
    sums = cases.groupby(["student", "method"])["squared"].sum().unstack()
    cold = cases[cases["answers"] == 0].groupby("method")["squared"].sum()
    weights = np.random.default_rng(0).exponential(size=(RESAMPLES, len(sums)))
    tiny = 1e-9  # where everyone scores alike there is no error to remove, and the share is 0
    totals, resampled = sums.sum() + tiny, weights @ sums.to_numpy() + tiny
    low, high = np.quantile(1 - resampled / resampled[:, -1:], [0.05, 0.95], axis=0)
    summary = {
        "error": np.sqrt(cases.groupby("method")["squared"].mean()),
        "removed": 1 - totals / totals[CLASS_AVERAGE],
        "low": low,
        "high": high,
        "cold": 1 - (cold + tiny) / (cold[CLASS_AVERAGE] + tiny),
        "students": len(sums),
    }
    return pd.DataFrame(summary).reset_index()
