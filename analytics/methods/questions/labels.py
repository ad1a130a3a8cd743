"""Questions whose answers follow another skill than the one they are labelled with."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, logsumexp

from analytics.methods.questions.attempts import Attempts
from analytics.methods.questions.model import Fit, flattening

PRIOR_ODDS = 0.03
# A question is listed when a wrong label is this likely, and its answers alone favour the other skill this much.
LEAST_CHANCE = 0.8
LEAST_EVIDENCE = np.log(20)
NEIGHBOURS = 8
QUESTIONS_AT_ONCE = 4000


def doubt_labels(attempts: Attempts, model: Fit) -> pd.DataFrame:
    """Per question: `suspicion` (log odds of a wrong label), `suggested_skill`, `evidence` and `mislabelled`.

    `evidence` is the log Bayes factor, from the answers alone, of the suggested skill against the present label.
    Suspicion averages over all other skills: the best of many would look convincing by chance.
    """
    count, named = len(attempts.questions), len(attempts.skills) - 1
    table = pd.DataFrame(
        {"suspicion": np.log(PRIOR_ODDS), "suggested_skill": "", "evidence": 0.0, "mislabelled": False},
        index=range(count),
    )
    if named < 2:
        return table
    likelihood, neighbours = _Likelihood(attempts, model), _neighbours(attempts)
    usual = np.asarray(attempts.shares.mean(0))
    trust = _trust_in_place(neighbours, attempts.shares, usual)

    for start in range(0, count, QUESTIONS_AT_ONCE):
        rows = slice(start, start + QUESTIONS_AT_ONCE)
        own = attempts.shares[rows].toarray()
        prior = (trust * neighbours[rows].toarray() + (1 - trust) * usual)[:, :named] + 1e-12
        evidence = likelihood.of_other_skills(rows)[:, :named]
        labelled, own = own[:, named] == 0, own[:, :named]
        # A wrong label is taken to be any other skill, so a label that is out of place counts against itself.
        odds = np.log(PRIOR_ODDS / (named - 1) * prior / ((prior * own).sum(1, keepdims=True) + 1e-12))
        odds = np.where(own > 0, -np.inf, odds + evidence)
        possible = labelled & (own == 0).any(1)
        best = odds.argmax(1)
        at = np.flatnonzero(possible)
        table.loc[start + at, "suspicion"] = logsumexp(odds[at], axis=1)
        table.loc[start + at, "suggested_skill"] = attempts.skills[best[at]]
        table.loc[start + at, "evidence"] = evidence[at, best[at]]
    table["mislabelled"] = (expit(table.suspicion) >= LEAST_CHANCE) & (table.evidence >= LEAST_EVIDENCE)
    return table


class _Likelihood:
    """How much better a question's answers fit each skill than its own, to second order around general ability."""

    def __init__(self, attempts: Attempts, model: Fit) -> None:
        question, self.levels = attempts.question, model.levels
        # A mislabelled question discriminates poorly under its label, so it is given the usual slope at least.
        # Its own skill may also keep the slope that was fitted, since the question may simply be blunt.
        flat = flattening(self.levels.particular_variance)
        slope = (flat * np.maximum(model.discrimination, 1)).astype(np.float32)[question]
        base = (flat * model.discrimination).astype(np.float32)[question] * model.general
        expected = expit((flat * model.easiness).astype(np.float32)[question] + base)
        weight = expected * (1 - expected)
        miss = attempts.score - expected
        miss -= weight * (np.bincount(question, miss) / (np.bincount(question, weight) + 0.5))[question]
        miss, weight = slope * miss, slope**2 * weight

        own = model.level - model.general
        agreement, cost = np.bincount(question, miss * own), np.bincount(question, weight * own**2 / 2)
        blunt = np.minimum(model.discrimination, 1)
        self.own = np.maximum(agreement - cost, blunt * agreement - blunt**2 * cost)
        # Every particular part was measured against a general ability that this very answer had moved.
        moved = self.levels.general[attempts.student, 0] - model.general
        shape = (len(attempts.questions), attempts.students)
        self.terms = [
            (sparse.csr_array((values, (question, attempts.student)), shape=shape), by_skill)
            for values, by_skill in (
                (miss, self.levels.particular),
                (weight, -(self.levels.particular**2) / 2),
                (miss * moved, self.levels.particular_variance * self.levels.weight),
            )
        ]

    def of_other_skills(self, rows: slice) -> np.ndarray:
        return sum(by_student[rows] @ by_skill for by_student, by_skill in self.terms) - self.own[rows, None]


def _neighbours(attempts: Attempts) -> sparse.csr_array:
    """Per question, the mix of skills among the questions that students meet just before and after it."""
    count = len(attempts.questions)
    near = sparse.csr_array((count, len(attempts.skills)))
    for gap in range(1, NEIGHBOURS + 1):
        ordered = (attempts.student[gap:] == attempts.student[:-gap]) & (attempts.step[gap:] > attempts.step[:-gap])
        before, after = attempts.question[:-gap][ordered], attempts.question[gap:][ordered]
        pairs = sparse.coo_array((np.full(len(before), 1 / gap, np.float32), (before, after)), shape=(count, count))
        near = near + pairs @ attempts.shares + pairs.T @ attempts.shares
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(near.sum(1), 1e-9)) @ near)


def _trust_in_place(neighbours: sparse.csr_array, shares: sparse.csr_array, usual: np.ndarray) -> float:
    """How far place foretells a label in this course: much in a chaptered course, not at all in a mixed exam."""
    by_place, by_chance = (neighbours * shares).sum(1)[:, None], (shares @ usual)[:, None]
    trust = np.linspace(0, 0.95, 20)
    return float(trust[np.log(trust * by_place + (1 - trust) * by_chance).sum(0).argmax()])
