"""The effect of each material on each skill, and what a student can expect from it."""

import numpy as np
import pandas as pd

from analytics.methods.materials.comparison import LEAST_STUDENTS, NEVER, Comparison, compare, just_used
from analytics.methods.materials.moments import LEAST_HISTORY, moments_by_skill

HELPFUL, HARMFUL, UNCLEAR, TOO_LITTLE = "helpful", "harmful", "unclear", "too little data"
COLUMNS = {
    "material": str,
    "skill": str,
    "own": bool,
    "users": int,
    "others": int,
    "verdict": str,
    "effect": float,
    "low": float,
    "high": float,
    "without": float,
}
# The chance of a false verdict on a useless material, shared among its own skills and among the others.
OWN_RISK, OTHER_RISK = 0.05, 0.02
MOST_RIVALS = 4
MOST_COMPARISONS = 3000
SOON = 28 * 24 * 3600 * 10**6  # another skill counts only if it was worked on within four weeks of the use
EFFECT_VARIANCE = 0.1**2


def material_effects(answers: pd.DataFrame, uses: pd.DataFrame, tags: pd.DataFrame) -> pd.DataFrame:
    """A row for each tag (`material, skill`), and for each other skill that can be judged.

    `uses` has `student, material, time`. `effect`, with its 90% interval, is the change in score on the next answers;
    `without` is what its users would have scored without it.
    """
    tagged = set(zip(tags.material, tags.skill, strict=True))
    found = {pair: Comparison(0, 0) for pair in tagged} | _comparisons(answers, uses, tagged)
    family = pd.Series([(material, (material, skill) in tagged) for material, skill in found]).value_counts().to_dict()
    rows = []
    for (material, skill), comparison in sorted(found.items()):
        own = (material, skill) in tagged
        row = [material, skill, own, comparison.users, comparison.others]
        if not comparison.effects:
            rows.append([*row, TOO_LITTLE, np.nan, np.nan, np.nan, np.nan])
            continue
        least, most = comparison.interval(1 - (OWN_RISK if own else OTHER_RISK) / family[material, own])
        verdict = HELPFUL if least > 0 else HARMFUL if most < 0 else UNCLEAR
        effect = np.clip(np.mean(comparison.effects), -1, 1)
        rows.append([*row, verdict, effect, *comparison.interval(0.9), comparison.score_after - effect])
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _comparisons(
    answers: pd.DataFrame, uses: pd.DataFrame, tagged: set[tuple[str, str]]
) -> dict[tuple[str, str], Comparison]:
    if answers.time.isna().any():
        answers = answers[answers.time.notna()]
    if answers.empty or uses.empty:
        return {}
    student, students = pd.factorize(answers.student)
    first_uses = _first_uses(uses, pd.Index(students.astype(str)))
    found = {}
    allowance = max(MOST_COMPARISONS // answers.skill.nunique(), 5)
    for skill, moments in moments_by_skill(answers, student):
        own = [material for material in first_uses if (material, skill) in tagged]
        # With no scores in the skill to start from, a material for another skill would take the credit, or the
        # blame, for whatever else brought its users here.
        under_way = moments[moments.practice >= LEAST_HISTORY]
        for material in own + _used_just_before(under_way, first_uses, own)[:allowance]:
            rivals = [first_uses[rival] for rival in own if rival != material][:MOST_RIVALS]
            comparison = compare(moments if material in own else under_way, first_uses[material], rivals)
            if comparison.effects or material in own:
                found[material, skill] = comparison
    return found


def _first_uses(uses: pd.DataFrame, students: pd.Index) -> dict[str, np.ndarray]:
    """Each material's time of first use by each student, with the most used material first."""
    uses = uses.assign(code=students.get_indexer(uses.student.astype(str)), at=uses.time.dt.as_unit("us").array.asi8)
    first_uses = {}
    for material, rows in uses[(uses.code >= 0) & uses.time.notna()].groupby("material", observed=True):
        first_uses[material] = np.full(len(students), NEVER)
        np.minimum.at(first_uses[material], rows.code.to_numpy(), rows["at"].to_numpy())
    return dict(sorted(first_uses.items(), key=lambda item: -(item[1] < NEVER).sum()))


def _used_just_before(moments: pd.DataFrame, first_uses: dict[str, np.ndarray], own: list[str]) -> list[str]:
    """Other skills' materials whose users soon went on to this skill, those with the most such users first."""
    student, time = moments.student.to_numpy(), moments.time.to_numpy()
    users = {}
    for material, first_use in first_uses.items():
        if material not in own:
            at = just_used(moments, first_use)
            users[material] = (time[at] - first_use[student[at]] < SOON).sum()
    return sorted((material for material in users if users[material] >= LEAST_STUDENTS), key=lambda m: -users[m])


def expected_gains(effects: pd.DataFrame, standing: pd.DataFrame) -> pd.DataFrame:
    """Materials for one student, whose `skill, estimate` rows are given, with the largest expected `gain` first.

    A gain is the effect, drawn towards zero as far as it is uncertain, and scaled to the room that this student has
    to improve. Materials with too little data come last, with no gain. Those that seem to harm are left out, and
    so are other skills' materials, unless they clearly help.
    """
    offered = effects[(effects.verdict == HELPFUL) | (effects.own & (effects.verdict != HARMFUL))]
    table = offered.astype({"skill": str}).merge(standing[["skill", "estimate"]].astype({"skill": str}), on="skill")
    trust = EFFECT_VARIANCE / (EFFECT_VARIANCE + ((table.high - table.low) / 3.29) ** 2)
    room = 1 - table.estimate
    scale = (room / (1 - table.without).clip(lower=0.05)).clip(upper=1.25)
    table["gain"] = np.minimum(table.effect * trust * scale, room)
    return table.sort_values(["gain", "material"], ascending=[False, True], ignore_index=True)
