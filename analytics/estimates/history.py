"""Earlier estimates, and learning curves."""

import numpy as np
import pandas as pd

from analytics.estimates.analysis import CELL, CELL_MEANINGS, fitted, own_skills
from analytics.methods.curves import learning_curves
from analytics.methods.encoding import encode
from analytics.methods.rankings.periods import cut_periods
from analytics.models import Run
from analytics.runs.analysis import Analysis, Published, Result
from analytics.runs.inputs import Inputs

# Each earlier moment is a whole retrain, so a large course gets fewer of them.
ANSWER_BUDGET = 30_000_000
CELL_BUDGET = 10_000_000
NOW = "Now"


def compute(inputs: Inputs) -> Result:
    """Each earlier map comes from the data up to then alone, as Kenmap would have shown it."""
    evidence, skills = inputs.evidence, inputs.course.skills.count()
    if evidence.empty or not skills:
        return Result()
    coded = encode(evidence)
    periods = cut_periods(coded, evidence.time, inputs.course.time_zone)
    most = min(ANSWER_BUDGET // len(evidence), CELL_BUDGET // (len(inputs.students) * skills))
    past = len(periods.labels) - 1
    chosen = np.unique(np.linspace(past - 1, 0, min(past, max(most, 1))).round().astype(int))
    maps = []
    for number, period in enumerate(chosen):
        inputs.progress(number / len(chosen), f"Looking back to {periods.labels[period]}")
        known = evidence.iloc[np.sort(coded.row[periods.of_answer <= period])].reset_index(drop=True)
        cells = own_skills(inputs, fitted(inputs, known).estimate(known, inputs.students), "skill")
        maps.append(cells[CELL].assign(moment=np.int8(number)))
    tables = {"curves": learning_curves(inputs.answers)}
    labels = [periods.labels[period] for period in chosen]
    if maps:
        names = pd.CategoricalDtype(sorted(set().union(*(cells.skill.cat.categories for cells in maps))))
        history = pd.concat([cells.astype({"skill": names}) for cells in maps], ignore_index=True)
        enrolled = history[history.student.isin(inputs.enrolled)]
        tables["history"] = history.assign(as_of=pd.Categorical.from_codes(history.moment, labels))
        tables["averages"] = enrolled.groupby(["moment", "skill"], observed=True, as_index=False).estimate.mean()
    return Result(tables, {"moments": labels}, {"history": "student"})


def moments_of(run: Run | None) -> list[str]:
    """The names of the earlier moments, oldest first. The `moment` column holds places in this list."""
    return run.summary.get("moments", []) if run else []


HISTORY = Analysis(
    "history",
    "Estimates over time",
    compute,
    {
        "history": Published(
            "The estimates at earlier moments, each from the data up to then.",
            {"as_of": "The end of a week or, where answers have no times, of a stretch of answers"} | CELL_MEANINGS,
        ),
        "curves": Published(
            "Each skill's learning curve.",
            {
                "skill": "The skill",
                "attempt": "1 for a student's first answer or sitting in the skill, 2 for the next, and so on",
                "score": "The mean score at that attempt",
                "students": "The students who got that far",
            },
        ),
    },
)
