"""Every method on held-out students.  python -m benchmarks.accuracy EARLIER CURRENT

Both are files of answers with one skill each, scored 0 or 1. docs/estimates.md explains the figures.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from analytics.methods.estimators import METHODS, fit
from analytics.methods.estimators.history import UPCOMING
from analytics.methods.evaluation import COUNTS
from tutoring.formats.answers import read_answers


def figures(earlier: pd.DataFrame, current: pd.DataFrame, method: str) -> dict[str, float]:
    replay, cells = fit(earlier, method).replay(current), current.groupby(["student", "skill"]).score
    truth = pd.concat([cells.shift(-step) for step in range(UPCOMING)], axis=1).mean(axis=1)
    averages = earlier.groupby(["skill", "student"]).score.mean().groupby("skill").mean()
    average = current.skill.astype(str).map(averages).fillna(earlier.score.mean())
    ours, usual = (
        ((guess - truth) ** 2).groupby(cells.cumcount()).mean().reindex(COUNTS) for guess in (replay.estimate, average)
    )
    # Calibration: how far the mean outcome lies from the mean estimate, over ten bins of estimates.
    gaps = (truth - replay.estimate).groupby(np.ceil(replay.estimate * 10)).sum().abs()
    return {
        "removed": 100 * (1 - ours.mean() / usual.mean()),
        "cold": 100 * (1 - ours[0] / usual[0]),
        "AUC": roc_auc_score(current.score, replay.predicted),
        "miscalibration, in points": 100 * gaps.sum() / len(current),
    }


if __name__ == "__main__":
    first, second = (read_answers(Path(name)).answers for name in sys.argv[1:3])
    print(pd.DataFrame({method: figures(first, second, method) for method in METHODS}).T.round(3).to_string())
