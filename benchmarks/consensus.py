"""The consensus beside corankco's BioConsert, and the speed of pathways.  python -m benchmarks.consensus ESTIMATES...

Each file has `student, skill, estimate`. corankco is under the GPL and no part of Kenmap: pip install corankco
"""

import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np
import pandas as pd
from corankco import BioConsert, Dataset, ScoringScheme

from analytics.methods.consensus.kemeny import kemeny
from analytics.methods.consensus.search import cost
from analytics.methods.learning_order import learning_order
from analytics.methods.pathways.choice import find_pathways
from analytics.methods.rankings.evidence import gather
from analytics.methods.rankings.ranks import Rankings
from analytics.simulation.classroom import simulate

# As in Kenmap, a reversed pair costs 1, and a student's ties and missing skills cost nothing.
SCHEME = ScoringScheme([[0, 1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0]])


def best_of_three[Found](work: Callable[[], Found]) -> tuple[Found, float]:
    """The first run also compiles the peer."""
    times = []
    for _ in range(3):
        start, found = perf_counter(), work()
        times.append(perf_counter() - start)
    return found, min(times)


def compare(path: str) -> dict[str, float]:
    levels = pd.read_csv(path).pivot(index="student", columns="skill", values="estimate").to_numpy()
    buckets = [[set(np.flatnonzero(row == v).tolist()) for v in np.unique(row[~np.isnan(row)])[::-1]] for row in levels]
    solve = partial(BioConsert().compute_consensus_rankings, Dataset.from_raw_list(buckets), SCHEME, True)
    theirs, seconds = best_of_three(solve)
    order = np.array([each.value for bucket in theirs.consensus_rankings[0] for each in bucket])
    figures = {"peer": cost(Rankings.of(levels).wins(), order), "peer's seconds": seconds}
    found, seconds = best_of_three(lambda: kemeny(Rankings.of(levels).wins()))
    return figures | {"Kenmap": found.disagreements, "bound": found.lower_bound, "seconds": seconds}


def time_pathways() -> None:
    answers = simulate(2000, 40, 400).answers

    def pathways() -> int:
        evidence = gather(answers)
        rankings = Rankings.of(evidence.averages())
        return len(find_pathways(evidence, rankings, kemeny(rankings.wins()).order).orders)

    print("2,000 students by 40 skills: {} pathways in {:.2f} s".format(*best_of_three(pathways)))
    print(f"With prerequisites and enablers: {best_of_three(partial(learning_order, answers))[1]:.2f} s")


if __name__ == "__main__":
    print(pd.DataFrame({path.rpartition("/")[2]: compare(path) for path in sys.argv[1:]}).T.round(3).to_string())
    time_pathways()
