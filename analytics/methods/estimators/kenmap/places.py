"""How much easier than usual a skill turns out to be from a given place in the course."""

import numpy as np
import pandas as pd

from analytics.methods.arrays import Array

# A place counts half when this many students have been there.
HALF_CASES = 3.0


class Places:
    """One table for each row of `keys`, where a negative key is no place. Each explains what the last left over.

    The tables are filled from the difficulty of the questions that followed, which is free of the answers' luck.
    """

    def __init__(self, keys: Array, easier: Array) -> None:
        self.keys, self.codes, self.effects, held_out = [], [], [], []
        for row in keys:
            codes, found = pd.factorize(row)
            totals, cases = np.bincount(codes, easier * (row >= 0)), np.bincount(codes) + HALF_CASES
            held_out.append((totals[codes] - easier) / (cases[codes] - 1) * (row >= 0))
            easier = easier - held_out[-1]
            self.keys.append(pd.Index(found))
            self.codes.append(codes)
            self.effects.append(np.append(totals / cases, 0))
        self.held_out = np.array(held_out)

    def effect(self, keys: Array) -> Array:
        """In log-odds. A place that nobody has been to finds each table's last entry, which is 0."""
        tables = zip(self.keys, self.effects, keys, strict=False)
        return np.sum([effects[known.get_indexer(row)] for known, effects, row in tables], axis=0)
