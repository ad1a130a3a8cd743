"""What the methods of Gress, Folsom-Kovarik and Davidson (2017) share.

Each predicts a target skill from the student's averages in the other skills, and blends that with their own average
in the target. The blend's weight, alpha, is tuned on held-out students for each number of answers.
"""

import numpy as np

from analytics.methods.arrays import Array
from analytics.methods.encoding import Encoded
from analytics.methods.estimators.base import NAMED_SOURCES, Z_90, Estimator, Prediction, largest_shares
from analytics.methods.estimators.history import History, Queries

ENOUGH_ANSWERS = 3
ENOUGH_STUDENTS = 10
TUNED_COUNTS = 10
# Until the data says otherwise, the transferred value is worth this many answers.
PRIOR_ANSWERS = 4.0


def class_averages(data: Encoded) -> Array:
    """Per skill, the mean of the students' averages; then the mean score, which stands in for skills without any."""
    counts, overall = data.cell_sums(), data.score.mean()
    students = (counts > 0).sum(axis=0)
    totals = (data.cell_sums(data.link_score) / np.maximum(counts, 1)).sum(axis=0)
    return np.append(np.where(students > 0, totals / np.maximum(students, 1), overall), overall)


class Blend(Estimator):
    """Subclasses see *profiles*: a student's average in each skill less the class's, and 0 where they have none."""

    most_students = 2000

    def learn_transfer(self, profiles: Array, labelled: Array) -> Array:
        """Learns each skill from its labelled students. Returns all profiles as predicted without the student."""
        raise NotImplementedError

    def transferred(self, profiles: Array, target: int) -> Array:
        """For each profile, its value in the target as predicted from the other skills."""
        raise NotImplementedError

    def transfer_weights(self) -> Array:
        return np.zeros((len(self.skills_), len(self.skills_)))

    def source_weights(self) -> Array | None:
        """For a method that is linear in the sources, their weights. Others count all transfer as `overall`."""
        return None

    def alpha(self, answers: Array) -> Array:
        """The weight of the transferred value. Past the tuned counts, it stays worth as many answers as at the last."""
        worth = TUNED_COUNTS * self.alphas_[-1] / (1 - self.alphas_[-1])
        tuned = self.alphas_[np.minimum(answers, TUNED_COUNTS).astype(int)]
        return np.where(answers <= TUNED_COUNTS, tuned, worth / (worth + np.maximum(answers, 1)))

    def learn(self, data: Encoded) -> None:
        self.averages_ = class_averages(data)
        data = data.sample(2_000_000, self.most_students)
        counts = data.cell_sums()
        means = data.cell_sums(data.link_score) / np.maximum(counts, 1)
        profiles = np.where(counts > 0, means - self.averages_[:-1], 0)
        enough = counts >= ENOUGH_ANSWERS
        labelled = np.where(enough.sum(axis=0) >= ENOUGH_STUDENTS, enough, counts > 0)
        held_out = np.clip(self.averages_[:-1] + self.learn_transfer(profiles, labelled), 0, 1).ravel()
        self._tune(data, held_out[data.link_cell])

    def _tune(self, data: Encoded, held_out: Array) -> None:
        history, score = History(data), data.link_score
        total, left = history.upcoming(score, len(score))
        own = (history.so_far(score)[:-1] - score) / np.maximum(history.seen, 1)
        gap, miss = held_out - own, total / left - own
        seen, counts = np.minimum(history.seen, TUNED_COUNTS + 1), np.arange(TUNED_COUNTS + 1)
        cross, square = (np.bincount(seen, gap * other, TUNED_COUNTS + 2)[:-1] for other in (miss, gap))
        self.alphas_ = np.clip((cross + PRIOR_ANSWERS / (PRIOR_ANSWERS + counts)) / (square + 1), 0.01, 0.95)
        self.alphas_[0] = 1
        # Two answers of one cell share the error of the transferred value, but not their luck.
        error = score - held_out
        totals, squares, sizes = (data.cell_sums(values) for values in (error, error**2, None))
        shared = ((totals**2 - squares) / np.maximum(sizes - 1, 1))[sizes > 1].sum()
        whole = (data.cell_sums(held_out * (1 - held_out)))[sizes > 1].sum()
        self.worth_ = 1 / np.clip((shared + 1) / (whole + PRIOR_ANSWERS + 1), 0.01, 0.8) - 1

    def predict(self, data: Encoded, queries: Queries, explain: bool = False) -> Prediction:
        history, known = History(data), len(self.skills_)
        latest, moment = history.latest(queries)
        counts = np.pad(history.seen + 1, (0, 1))
        means = history.so_far(data.link_score) / np.maximum(counts, 1)
        lead = np.append(means[:-1] - self.averages_[np.minimum(data.link_skill, known)], 0)
        profiles, weights = lead[latest[:, :known]], self.source_weights()
        typical = self.averages_[np.minimum(queries.skill, known)]
        shift = np.zeros(len(moment))
        sources, shares = np.zeros((len(moment), NAMED_SOURCES), int), np.zeros((len(moment), NAMED_SOURCES))
        for target in np.unique(queries.skill[queries.skill < known]):
            asked = np.flatnonzero(queries.skill == target)
            shift[asked] = self.transferred(profiles[moment[asked]], target)
            if explain and weights is not None:
                each = profiles[moment[asked]] * weights[:, target]
                sources[asked], shares[asked] = largest_shares(np.arange(known), each)

        last = latest[moment, queries.skill]
        answers, alpha, prior = counts[last], self.alpha(counts[last]), np.clip(typical + shift, 0, 1)
        own, carried = (1 - alpha) * (means[last] - typical), alpha * (prior - typical)
        estimate = np.clip(typical + own + carried, 0, 1)
        low, high = self._interval(prior, means[last], answers)
        shares *= np.divide(carried, shift, out=np.zeros_like(shift), where=shift != 0)[:, None]
        overall, related = (carried, 0 * carried) if weights is None else (0 * carried, carried)
        low, high = np.minimum(low, estimate), np.maximum(high, estimate)
        return Prediction(estimate, low, high, typical, own, overall, related, (sources, shares) if explain else None)

    def _interval(self, prior: Array, mean: Array, answers: Array) -> tuple[Array, Array]:
        """A beta distribution's central 90%, on the arcsine scale, where its spread does not depend on its mean."""
        weight = self.worth_ + answers
        centre = np.arcsin(np.sqrt(np.clip((self.worth_ * prior + answers * mean) / weight, 0, 1)))
        reach = Z_90 / (2 * np.sqrt(weight + 0.5))
        return np.sin(np.maximum(centre - reach, 0)) ** 2, np.sin(np.minimum(centre + reach, np.pi / 2)) ** 2


class OwnAverage(Blend):
    name = "average"
    title = "Own average: the student's mean score in the skill, or the class's until they have one"

    def learn_transfer(self, profiles: Array, labelled: Array) -> Array:
        return np.zeros_like(profiles)

    def transferred(self, profiles: Array, target: int) -> Array:
        return np.zeros(len(profiles))

    def alpha(self, answers: Array) -> Array:
        return (answers == 0).astype(float)
