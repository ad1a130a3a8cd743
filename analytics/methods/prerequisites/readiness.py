"""Which skills a student is ready to learn."""

import numpy as np
import pandas as pd


def readiness(cells: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The unmastered rows of `cells` (`student, skill, mastered`), with counts of `prerequisites` and of the `missing`.

    A prerequisite that has no row is missing.
    """
    student, _ = pd.factorize(cells["student"])
    skill, skills = pd.factorize(cells["skill"])
    skills = pd.Index(skills).astype(str)
    mastered = np.zeros((student.max(initial=-1) + 1, len(skills) + 1), dtype=np.float32)
    mastered[student, skill] = cells["mastered"]
    # An unknown skill has the place -1: the spare last row and column.
    needs = np.zeros((len(skills) + 1,) * 2, dtype=np.float32)
    np.add.at(needs, (skills.get_indexer(edges["before"]), skills.get_indexer(edges["after"])), 1)
    counts = {"prerequisites": needs.sum(axis=0)[skill], "missing": ((1 - mastered) @ needs)[student, skill]}
    return cells.assign(**{name: count.astype(np.int16) for name, count in counts.items()})[~cells["mastered"]]
