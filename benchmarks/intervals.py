"""How often do the 90% intervals hold the truth?  python -m benchmarks.intervals [--method M] [--seed N]

A cell is cold where the student has no answer in the skill. Each figure pools classes of 2,400 students in all.
"""

import argparse

import pandas as pd

from analytics.methods.estimators import DEFAULT_METHOD, METHODS, fit
from benchmarks.worlds import WORLDS

SIZES = (8, 30, 300)
STUDENTS = 2400


def coverage(world: str, students: int, seeds: range, method: str = DEFAULT_METHOD) -> pd.DataFrame:
    """For `cold` and `warm` cells: the per cent `covered`, and the mean `width`, `bias` and `error` in points."""
    classes = (WORLDS[world](students, seed) for seed in seeds)
    cells = pd.concat(fit(answers, method).estimate(answers).merge(levels) for answers, levels in classes)
    figures = {
        "covered": cells.level.between(cells.low, cells.high),
        "width": cells.high - cells.low,
        "bias": cells.estimate - cells.level,
        "error": (cells.estimate - cells.level).abs(),
    }
    return 100 * pd.DataFrame(figures).groupby((cells.answers > 0).map({False: "cold", True: "warm"}).to_numpy()).mean()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD)
    parser.add_argument("--seed", type=int, default=1000)
    given = parser.parse_args()
    table = {
        (world, size): coverage(world, size, range(given.seed, given.seed + STUDENTS // size), given.method).unstack()
        for world in WORLDS
        for size in SIZES
    }
    print(pd.DataFrame(table).T.round(1).to_string())
