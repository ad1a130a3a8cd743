"""What a class needs most: skills to reteach or to test, students to check on, and what changed in a week.

`cells` are rows of the estimates, with the boolean columns `help` and `unsure` for their band.
"""

import numpy as np
import pandas as pd

WEEK = pd.Timedelta(days=7)
LEAST_ANSWERS = 5
# A skill is worth reteaching when this share of the class has worked on it, and this share of those need help.
TAUGHT, STRUGGLING = 0.25, 0.2
# A skill is worth testing when this share of the class is untested in it, or too uncertain for a band.
UNKNOWN = 0.25
CONCERN = 0.25


def skill_needs(cells: pd.DataFrame) -> pd.DataFrame:
    """Need counts only among tested students: a low prediction for a skill not yet taught is no cause to reteach."""
    tested = cells.answers > 0
    counts = pd.DataFrame(
        {"students": 1, "tested": tested, "struggling": tested & cells.help, "unknown": ~tested | cells.unsure}
    )
    table = counts.groupby(cells.skill, observed=True).sum()
    table["average"] = cells.estimate.groupby(cells.skill, observed=True).mean()
    table["width"] = (cells.high - cells.low).groupby(cells.skill, observed=True).mean()
    return table.reset_index().astype({"skill": str})


def student_needs(cells: pd.DataFrame) -> pd.DataFrame:
    tested = cells.answers > 0
    table = (
        pd.DataFrame({"tested": tested, "struggling": tested & cells.help}).groupby(cells.student, observed=True).sum()
    )
    weakest = cells.estimate.where(tested, 2).groupby(cells.student, observed=True).idxmin()
    return table.assign(weakest=np.where(table.tested, cells.skill[weakest].astype(str), "")).reset_index()


def taught(needs: pd.DataFrame) -> pd.DataFrame:
    return needs[needs.tested >= TAUGHT * needs.students]


def to_reteach(needs: pd.DataFrame) -> pd.DataFrame:
    weak = taught(needs[needs.struggling >= STRUGGLING * needs.tested])
    return weak.sort_values(["struggling", "average"], ascending=[False, True])


def to_test(needs: pd.DataFrame) -> pd.DataFrame:
    """Skills with estimates come first, since they have questions to ask. Then those that nobody has answered."""
    unknown = needs[needs.students.isna() | (needs.unknown >= UNKNOWN * needs.students)]
    return unknown.sort_values(["unknown", "width"], ascending=False)


def to_check_on(needs: pd.DataFrame) -> pd.DataFrame:
    """`needs` is `student_needs`, with `slipped` and `quiet` from `student_week`."""
    absent = (needs.tested == 0) & ((needs.tested > 0).mean() > 0.5)
    concern = needs.struggling / (needs.tested + 2) + 0.4 * needs.slipped + 0.3 * (needs.quiet | absent)
    return needs.assign(concern=concern)[concern >= CONCERN].sort_values("concern", ascending=False, kind="stable")


def student_week(answers: pd.DataFrame, since: pd.Timestamp) -> pd.DataFrame:
    """Per student: `answers` after `since`, the `last` time, and the `change` in how they score against the class.

    They have `slipped` if the fall is too large for luck, and are `quiet` if most classmates worked and they did not.
    """
    excess = answers.score - answers.score.groupby(answers.question, observed=True).transform("mean")
    recent = answers.time > since
    week, before = (excess.where(rows).groupby(answers.student, observed=True) for rows in (recent, ~recent))
    table = pd.DataFrame({"answers": week.count(), "last": answers.time.groupby(answers.student, observed=True).max()})
    enough = np.minimum(table.answers, before.count()) >= LEAST_ANSWERS
    table["change"] = (week.mean() - before.mean()).where(enough)
    luck = excess.std() * np.sqrt(1 / table.answers + 1 / before.count())
    table["slipped"] = table.change < np.minimum(-2.5 * luck, -0.15)
    table["quiet"] = (table.answers == 0) & table["last"].notna() & ((table.answers > 0).mean() > 0.5)
    return table.reset_index()


def skill_week(then: pd.DataFrame, now: pd.DataFrame) -> pd.DataFrame:
    """Per skill, the class average `before` and `now`, its `change`, and the `answers` given in between."""
    before, after = (
        cells.groupby("skill", observed=True).agg({"estimate": "mean", "answers": "sum"}).rename(index=str)
        for cells in (then, now)
    )
    table = pd.DataFrame({"before": before.estimate, "now": after.estimate, "answers": after.answers - before.answers})
    table = table.dropna().assign(change=table.now - table.before).rename_axis("skill").reset_index()
    return table.astype({"skill": str}).sort_values("change", key=abs, ascending=False)
