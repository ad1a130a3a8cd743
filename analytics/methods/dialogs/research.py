"""How well dialogs foretell post-tests: the analysis of Nye and others, on a course's own sessions and tests."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

import pandas as pd

from analytics.methods.dialogs import refit, regression
from analytics.methods.dialogs.importance import importance
from analytics.methods.dialogs.regression import correlation
from analytics.methods.dialogs.scores import DEFAULT_RATE, FEATURES, PAIR, PUBLISHED, Weights, per_skill, smooth

VARIABLES = ["post", "pre", *FEATURES, "verbosity", "sessions"]
MODELS = {"Pre-test only": ["pre"], "Tutoring only": FEATURES, "Combined": ["pre", *FEATURES]}
RATES = [step / 10 for step in range(1, 11)]
MIN_PAIRS, MIN_STUDENTS = 12, 5


@dataclass(frozen=True)
class Exclusions:
    fastest_seconds: float = 5.0
    needs_pre_test: bool = True
    skills: Collection[str] = ()
    phases: Collection[str] = ()


def analyse(
    sessions: pd.DataFrame,
    tests: pd.DataFrame,
    exclusions: Exclusions | None = None,
    rate: float = DEFAULT_RATE,
    weights: Weights = PUBLISHED,
) -> dict[str, pd.DataFrame]:
    """Named tables. With too little left to analyse, there is only `exclusions`, which shows where the rest went."""
    tests = per_skill(tests)
    results = tests.groupby([*PAIR, "test"]).score.mean().unstack().reindex(columns=["pre", "post"])
    results = results.rename_axis(columns=None).reset_index()
    kept, counts = _exclude(per_skill(sessions), tests, results, exclusions or Exclusions())

    def pairs_at(value: float) -> pd.DataFrame:
        return smooth(kept, value, weights).merge(results, on=PAIR)

    if counts.pairs.iloc[-1] < MIN_PAIRS or counts.students.iloc[-1] < MIN_STUDENTS:
        return {"exclusions": counts}
    pairs = pairs_at(rate)
    if pairs.post.nunique() < 2:
        return {"exclusions": counts}
    weighed = importance(pairs[[*FEATURES, "post"]], "post", groups=pairs.student, unit="match")
    pairs["interpretable"] = (pairs[FEATURES] @ weighed.interpretable.to_numpy()).clip(0, 1)
    subsets = {"All": pairs, "One session": pairs[pairs.sessions == 1], "Several sessions": pairs[pairs.sessions > 1]}
    tables = {
        "correlations": [
            {"first": a, "second": b, **correlation(pairs[a], pairs[b])} for a, b in combinations(VARIABLES, 2)
        ],
        # Excluded skills are listed too, since this table is the ground for excluding one.
        "skills": [{"skill": skill, **correlation(rows.pre, rows.post)} for skill, rows in results.groupby("skill")],
        "regressions": [
            {"subset": subset, "model": model, **regression.fit(rows, predictors)}
            for subset, rows in subsets.items()
            for model, predictors in MODELS.items()
        ],
        "rates": [{"rate": value, **regression.fit(pairs_at(value), FEATURES)} for value in sorted({*RATES, rate})],
        "prediction": _prediction(pairs),
    }
    students = pairs.groupby("student").agg(
        skills=("skill", "size"), **{name: (name, "mean") for name in ("pre", "published", "score", "post")}
    )
    return {name: pd.DataFrame(rows) for name, rows in tables.items()} | {
        "exclusions": counts,
        "importance": weighed,
        "weights": refit.compare(pairs),
        "students": students.reset_index(),
        "pairs": pairs,
    }


def _prediction(pairs: pd.DataFrame) -> list[dict[str, object]]:
    """Each score against the post-test: per student and skill, per student, and summed as the paper did."""
    names = ["score", "published", "interpretable", "pre"]
    by_student = pairs.groupby("student")[[*names, "post"]]
    levels = {"pair": pairs, "student mean": by_student.mean(), "student sum": by_student.sum(min_count=1)}
    rows: list[dict[str, object]] = []
    for level, table in levels.items():
        for name in names:
            found = correlation(table[name], table.post)
            rows.append({"level": level, "predictor": name, **found, "r_squared": found["r"] ** 2})
    return rows


def _exclude(
    sessions: pd.DataFrame, tests: pd.DataFrame, results: pd.DataFrame, exclusions: Exclusions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sessions that are left, and what each rule removed from what the rules before it had left."""
    known = sessions[PAIR].merge(results, on=PAIR, how="left")
    pace = tests.groupby(["student", "test"]).seconds.median()
    rules = {
        "Chosen skills": sessions.skill.isin(list(exclusions.skills)),
        "Chosen phases": sessions.phase.isin(list(exclusions.phases)),
        "No reply with a match": sessions.match.isna(),
        "No post-test": known.post.isna(),
        "No pre-test": known.pre.isna() & (exclusions.needs_pre_test and results.pre.notna().any()),
        "Test answered too fast": sessions.student.isin(pace[pace < exclusions.fastest_seconds].reset_index().student),
    }

    def size(rows: pd.DataFrame) -> pd.Series:
        return pd.Series(
            {"students": rows.student.nunique(), "pairs": (~rows.duplicated(PAIR)).sum(), "sessions": len(rows)}
        )

    counts = {"All dialogs": size(sessions)}
    for reason, out in rules.items():
        before, sessions = size(sessions), sessions[~out[sessions.index]]
        counts[reason] = before - size(sessions)
    counts["Analysed"] = size(sessions)
    return sessions, pd.DataFrame(counts).T.rename_axis("step").reset_index()
