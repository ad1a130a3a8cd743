"""How many supported prerequisites are true, on simulated classes?  python -m benchmarks.prerequisites"""

import numpy as np
import pandas as pd

from analytics.methods.learning_order import learning_order
from analytics.methods.prerequisites.graph import Reach, simplify
from analytics.simulation.classroom import simulate
from benchmarks.worlds import WORLDS

SIZES, SEEDS = (150, 600), range(1000, 1020)


def edges_of(answers: pd.DataFrame) -> pd.DataFrame:
    """As the graph shows them."""
    return simplify(learning_order(answers if "time" in answers else answers.assign(time=pd.NaT)).edges)


def planted(students: int, seed: int, marks: int = 0) -> pd.Series:
    """Edges `found`, `true` and `planted`. With `marks`, each skill has so many marks in per cent and no answers."""
    classroom = simulate(students, 12, 120, seed, pathways=1)
    answers, truth = classroom.answers, classroom.prerequisites
    if marks:
        cells = classroom.levels.merge(pd.Series(range(marks), name="number"), how="cross")
        mean = 0.35 + 0.6 * cells.level
        score = np.random.default_rng(seed).beta(15 * mean, 15 * (1 - mean)).round(2)
        answers = cells[["student", "skill"]].assign(question=cells.skill + cells.number.astype(str), score=score)
    found, reach = edges_of(answers).query("tier == 'supported'"), Reach(zip(truth.before, truth.after, strict=True))
    true = sum(edge.after in reach.below[edge.before] for edge in found.itertuples())
    return pd.Series({"found": len(found), "true": true, "planted": len(truth)})


def unplanted(world: str, students: int, seed: int) -> pd.Series:
    return (
        edges_of(WORLDS[world](students, seed)[0]).tier.value_counts().reindex(["supported", "ordered"], fill_value=0)
    )


if __name__ == "__main__":
    print("Edges in a class, on average")
    for size in SIZES:
        for marks in (0, 2):
            print(size, f"{marks} marks", pd.DataFrame(planted(size, seed, marks) for seed in SEEDS).mean().to_dict())
        for world in ("exam", "mastery", "quizzes", "gradebook"):
            print(size, world, pd.DataFrame(unplanted(world, size, seed) for seed in SEEDS).mean().to_dict())
