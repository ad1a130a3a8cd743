"""Whether a skill is the one that a student is working on, or likely to turn to next."""

import numpy as np

from analytics.methods.arrays import Array, changes
from analytics.methods.encoding import Encoded
from analytics.methods.estimators.history import Queries

# A skill is half in focus if it was left this many answers ago.
HALF_IDLE = 10.0


class Focus:
    def __init__(self, data: Encoded) -> None:
        """Counts which skill follows which, outside sittings. The last row and column are for unseen skills."""
        size = len(data.skills) + 1
        alone = data.alone[data.link_answer]
        skill, student = data.link_skill[alone], data.link_student[alone]
        runs = changes(skill) | changes(student)
        skill, student = skill[runs], student[runs]
        counts = np.zeros((size, size))
        for lag in (1, 2, 3):
            pairs = (skill[:-lag] * size + skill[lag:])[student[:-lag] == student[lag:]]
            counts += np.bincount(pairs, minlength=size**2).reshape(size, size) / lag
        by_chance = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(counts.sum(), 1)
        self.follows = counts / (counts + 0.5 * by_chance + 2)

    def of(self, data: Encoded, queries: Queries, answers: Array, idle: Array) -> Array:
        """From 0 to 1. A sitting leaves no skill in focus, since none of its answers is the latest."""
        answer = np.where(queries.cut > data.bounds[queries.student], queries.cut - 1, -1)
        latest = np.full(len(data.score) + 1, len(self.follows))
        latest[data.link_answer] = data.link_skill
        known = len(self.follows) - 1
        follows = self.follows[np.minimum(latest[answer], known), np.minimum(queries.skill, known)]
        return (
            np.maximum(follows, (answers > 0) * 0.5 ** (np.expm1(idle) / HALF_IDLE)) * np.append(data.alone, 0)[answer]
        )
