"""Do material effects survive self-selection?  python -m benchmarks.materials [--runs N] [--trial FILE]

FILE is the `probability` data of the R package pks as CSV: case, learnobj, b101 to b112 (before), b201 to b212 (after).
"""

import argparse
from pathlib import Path

import pandas as pd

from analytics.methods.materials.effects import HARMFUL, HELPFUL, TOO_LITTLE, material_effects
from analytics.simulation.materials import SELECTIONS, self_selection


def simulated(students: int, selection: str, runs: int) -> dict[str, float]:
    false, planted = [], []
    for seed in range(runs):
        useless = self_selection(students, selection, 0.0, seed)
        effects = material_effects(useless.answers, useless.uses, useless.materials)
        false.append(effects.verdict.isin([HELPFUL, HARMFUL]).any())
        useful = self_selection(students, selection, 0.8, runs + seed)
        effects = material_effects(useful.answers, useful.uses, useful.materials)
        planted.append(effects[effects.own].assign(truth=useful.materials.effect[0]))
    table = pd.concat(planted)
    judged = table[table.verdict != TOO_LITTLE]
    return {
        "useless, yet a verdict": sum(false) / runs,
        "judged": len(judged) / runs,
        "planted effect covered": judged.truth.between(judged.low, judged.high).mean(),
        "found helpful": (table.verdict == HELPFUL).mean(),
        "true effect": judged.truth.mean(),
        "estimated": judged.effect.mean(),
        "interval width": (judged.high - judged.low).mean(),
    }


def trial(path: Path) -> pd.DataFrame:
    """The enhanced reading against the basic one, as a material that one arm used between the two tests."""
    people = pd.read_csv(path).rename(columns={"case": "student"})
    answers = people.drop(columns="learnobj").melt("student", var_name="question", value_name="score").dropna()
    start = pd.Timestamp("2010-01-01", tz="UTC")
    answers["sitting"] = answers.question.str[1]
    answers["time"] = (start + pd.to_timedelta(answers.sitting.astype(int), "h")).dt.as_unit("us")
    uses = people[people.learnobj == "enhan"].assign(material="enhanced", time=start + pd.Timedelta(minutes=90))
    tags = pd.DataFrame({"material": ["enhanced"], "skill": ["probability"]})
    return material_effects(answers.assign(skill="probability").reset_index(drop=True), uses, tags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--trial", type=Path)
    options = parser.parse_args()
    rows = {(size, kind): simulated(size, kind, options.runs) for size in (30, 200, 1000) for kind in SELECTIONS}
    print(pd.DataFrame(rows).T.round(3).to_string())
    if options.trial:
        print(trial(options.trial).round(3).to_string(index=False))


if __name__ == "__main__":
    main()
