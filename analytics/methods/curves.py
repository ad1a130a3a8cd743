"""Learning curves: the class's score at the first, second and later attempts at each skill."""

import numpy as np
import pandas as pd

from analytics.methods.encoding import encode
from analytics.methods.estimators.history import History, batches

MOST_ATTEMPTS = 20
FEWEST_STUDENTS = 5


def learning_curves(answers: pd.DataFrame) -> pd.DataFrame:
    """`skill, attempt, score, students`. A sitting has no order inside it, so it is one attempt."""
    data = encode(answers)
    totals, students = np.zeros((2, len(data.skills) * MOST_ATTEMPTS))
    for batch in batches(data) if len(data.link_answer) else ():
        links = History(batch)
        step = np.cumsum(links.opens_step) - 1
        score = np.bincount(step, batch.link_score[links.by_cell]) / np.bincount(step)
        first_step = np.maximum.accumulate(np.where(links.opens_cell, step, 0))
        attempt = (step - first_step)[links.opens_step]
        place = batch.link_skill[links.by_cell][links.opens_step] * MOST_ATTEMPTS + attempt
        early = attempt < MOST_ATTEMPTS
        totals += np.bincount(place[early], score[early], len(totals))
        students += np.bincount(place[early], minlength=len(totals))
    shown = np.flatnonzero(students >= FEWEST_STUDENTS)
    return pd.DataFrame(
        {
            "skill": data.skills[shown // MOST_ATTEMPTS],
            "attempt": shown % MOST_ATTEMPTS + 1,
            "score": totals[shown] / students[shown],
            "students": students[shown].astype(int),
        }
    )
