"""Questions that strong students get wrong more often than weak ones: a likely error in the key."""

import numpy as np
import pandas as pd

from analytics.methods.questions.attempts import Attempts
from analytics.methods.questions.model import Fit

LEAST_ANSWERS = 10
SOUND_SLOPE, REVERSED_SLOPE, SLOPE_VARIANCE = 0.9, -0.7, 0.2


def doubt_keys(attempts: Attempts, model: Fit) -> pd.DataFrame:
    """Per question: `strong` and `weak`, the mean scores of students above and below its takers' mean level, and
    `key_error`."""

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(attempts.question, values, len(attempts.questions))

    takers = total(np.ones_like(attempts.score))
    level = model.level - (total(model.level) / takers)[attempts.question]
    mean = (total(attempts.score) + 0.5) / (takers + 1)
    information = mean * (1 - mean) * total(level**2) + 1e-9
    slope = total(level * attempts.score) / information
    z = slope * np.sqrt(information)
    reversed_fits_better = ((slope - SOUND_SLOPE) ** 2 - (slope - REVERSED_SLOPE) ** 2) / (
        2 * (1 / information + SLOPE_VARIANCE)
    )
    is_reversed = (z < -3.3) | ((z < -2.2) & (reversed_fits_better > np.log(50)))
    strong = level > 0
    with np.errstate(invalid="ignore"):
        table = pd.DataFrame(
            {
                "strong": total(attempts.score * strong) / total(strong),
                "weak": total(attempts.score * ~strong) / total(~strong),
            }
        )
    return table.assign(key_error=is_reversed & (takers >= LEAST_ANSWERS) & (table.strong < table.weak))
