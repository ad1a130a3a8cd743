"""The research page: how well this course's dialogs foretell its post-tests."""

from typing import Any

import numpy as np
import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.columns import Links
from analytics.dialogs import research_charts as charts
from analytics.dialogs.analyses import RESEARCH
from analytics.dialogs.evidence import dialog_settings
from analytics.dialogs.research_charts import FIT, NAMES, PEARSON, precise
from analytics.methods.dialogs.research import MIN_PAIRS, MIN_STUDENTS, VARIABLES
from analytics.methods.dialogs.scores import LIMITS
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

PAIRS = RESEARCH["pairs"].columns
LEVELS = {"pair": "Student and skill", "student mean": "Student, mean", "student sum": "Student, sum"}


@result_view("dialog-research", "Dialog research")
def research(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    counts = run.table("exclusions")
    columns = [
        Column("step", "Rule"),
        *(Column(key, key.title(), "count") for key in ("students", "pairs", "sessions")),
    ]
    context: dict[str, Any] = {
        "exclusions": Table("exclusions", "What is left out", counts, columns),
        "chosen": run.summary["exclusions"],
        "analysed": counts.iloc[-1].to_dict(),
        "least": {"pairs": MIN_PAIRS, "students": MIN_STUDENTS},
    }
    if "pairs" in run.tables:
        regressions, correlations = run.table("regressions"), run.table("correlations")
        context |= _tables(viewer, run, regressions, correlations) | _weights(viewer, run.table("weights"))
        context["charts"] = {
            "fits": charts.fits(regressions[regressions.subset == "All"]),
            "importance": charts.importance(run.table("importance")),
            "rates": charts.rates(run.table("rates"), run.summary["rate"]),
            "students": charts.students(viewer, run.table("students")),
        }
    return page(request, "dialogs/research.html", context)


def _tables(viewer: Viewer, run: Run, regressions: pd.DataFrame, correlations: pd.DataFrame) -> dict[str, Any]:
    prediction = run.table("prediction").replace({"level": LEVELS, "predictor": NAMES})
    tables = [
        Table(
            "split",
            "One session against several",
            regressions[regressions.subset != "All"].sort_values("model", kind="stable"),
            [Column("model", "Predictors"), Column("subset", "Pairs with"), *FIT],
        ),
        _matrix(correlations),
        Table(
            "correlations",
            "Correlations in full",
            correlations.replace({"first": NAMES, "second": NAMES}),
            [Column("first", "Variable"), Column("second", "With"), *PEARSON],
            searchable=False,
        ),
        Table(
            "skills",
            "Pre-test with post-test",
            run.table("skills"),
            [Links(viewer).skill_column(), *PEARSON],
            per_page=10,
        ),
        Table(
            "prediction",
            "Each score against the post-test",
            prediction,
            [Column("level", "A row for each"), Column("predictor", "Score"), precise("r_squared", "r²"), *PEARSON],
            searchable=False,
        ),
        Table("pairs", "The rows analysed", viewer.label(run.table("pairs")), [Column(key, key) for key in PAIRS]),
    ]
    return {"tables": {table.name: table for table in tables}}


def _matrix(correlations: pd.DataFrame) -> Table:
    stars = np.select([correlations.p < level for level in (0.001, 0.01, 0.05)], ["***", "**", "*"], "")
    cells = correlations.assign(text=correlations.r.map("{:z.2f}".format, na_action="ignore").astype("str") + stars)
    both = pd.concat([cells, cells.rename(columns={"first": "second", "second": "first"})])
    matrix = both.pivot(index="first", columns="second", values="text").loc[VARIABLES].rename(index=NAMES)
    columns = [Column("first", "Variable"), *(Column(key, NAMES[key]) for key in VARIABLES)]
    return Table("matrix", "Correlations", matrix.reset_index(), columns)


def _weights(viewer: Viewer, weights: pd.DataFrame) -> dict[str, Any]:
    refitted, in_use = weights.iloc[1], dialog_settings(viewer.course)["dialogs"]["weights"]
    columns = [
        Column("weights", "Weights"),
        *(precise(name, name.title()) for name in LIMITS),
        precise("cross_validated", "R², 10-fold"),
    ]
    return {
        "weights": Table("weights", "Weights", weights.assign(weights=weights.weights.str.title()), columns),
        "refit_wins": bool(refitted.wins),
        "refit_in_use": all(abs(in_use[name] - refitted[name]) < 1e-4 for name in LIMITS),
    }
