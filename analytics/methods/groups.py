"""Working groups for a skill, and who is most ready for a skill that they have not started.

Both take one skill's rows of the estimates: `student, estimate, low, high, answers`.
"""

import numpy as np
import pandas as pd


def form_groups(standing: pd.DataFrame, size: int, mixed: bool) -> pd.DataFrame:
    """Adds `group`, from 1, and `tutor`. Groups are as near to `size` as can be, and nobody is left alone.

    By like need, group 1 needs the most help. Mixed groups are dealt back and forth from the strongest down, so
    that they are about equal. Their strongest member is a tutor only if clearly ahead of the weakest.
    """
    table = standing.sort_values(["estimate", "student"], ascending=[not mixed, True], ignore_index=True)
    count = max(min(int(len(table) / size + 0.5), len(table) // 2), 1)
    place = np.arange(len(table))
    if mixed:
        lap, seat = np.divmod(place, count)
        table["group"] = 1 + np.where(lap % 2, count - 1 - seat, seat)
    else:
        table["group"] = 1 + place * count // max(len(table), 1)
    weakest = table.groupby("group").estimate.transform("min")
    table["tutor"] = mixed & (place < count) & (table.low > weakest)
    return table.sort_values("group", kind="stable", ignore_index=True)


def candidates(standing: pd.DataFrame) -> pd.DataFrame:
    """Students with no answers in the skill, most ready first, with their `rank`."""
    table = standing[(standing.answers == 0) & standing.estimate.notna()]
    table = table.sort_values(["estimate", "low"], ascending=False, ignore_index=True)
    return table.assign(rank=table.estimate.rank(ascending=False, method="min").astype(int))
