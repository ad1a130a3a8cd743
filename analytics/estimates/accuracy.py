"""How well the methods do on this course's own students."""

import pandas as pd

from analytics.methods.estimators import METHODS
from analytics.methods.evaluation import CLASS_AVERAGE, evaluate
from analytics.runs.analysis import Analysis, Published, Result
from analytics.runs.inputs import Inputs
from tutoring.formats.errors import InputError

TITLES = {name: method.title.partition(":")[0] for name, method in METHODS.items()} | {CLASS_AVERAGE: "Class average"}


def compute(inputs: Inputs) -> Result:
    if inputs.evidence.empty:
        return Result()
    try:
        found = evaluate(inputs.evidence, progress=lambda done: inputs.progress(done, "Testing on held-out students"))
    except InputError as too_little:
        return Result(summary={"why": str(too_little)})
    return Result(
        {
            "accuracy": found.summary,
            "errors": found.by_answers,
            "errors_by_skill": found.by_skill,
            "calibration": found.calibration,
        }
    )


def verdict(accuracy: pd.DataFrame, method: str) -> str:
    """One sentence on how far to trust the estimates."""
    row = accuracy.set_index("method").loc[method]
    if row.removed <= 0:
        return "The estimates do not beat the class average on this course, so do not act on them alone."
    if row.low <= 0:
        return "The estimates do not clearly beat the class average on this course yet, so check before acting on one."
    return (
        "The estimates foretell students' next answers better than the class average does: "
        "trust them to tell you whom to check on, not to give a grade."
    )


METHOD = {"method": "The method, or the class average"}
ERROR = {
    "answers": "How many of the student's answers in the skill were known",
    "cases": "The number of comparisons",
    "error": "Root mean squared gap between the estimate and the mean of the next five answers",
}

ACCURACY = Analysis(
    "accuracy",
    "Accuracy",
    compute,
    {
        "accuracy": Published(
            "Each method's accuracy, cross-validated by student.",
            METHOD
            | {
                "error": ERROR["error"],
                "removed": "The share of the class average's squared error that the method removes",
                "low": "The lower end of that share's 90% interval",
                "high": "The upper end of that share's 90% interval",
                "cold": "The same share, for skills in which the student has no answers",
                "students": "The students tested",
            },
        ),
        "errors_by_skill": Published(
            "Error by method, skill and number of known answers.", METHOD | {"skill": "The skill"} | ERROR
        ),
        "calibration": Published(
            "Estimates beside the scores that followed, in tenths of the scale.",
            METHOD | {"estimate": "The mean estimate", "observed": "The mean score", "cases": ERROR["cases"]},
        ),
    },
)
