"""Fits ability, mastery and answers together, by EM.

Ability gives the chance of mastering each skill. Mastery gives the chance of each right answer, with a rate of
slipping and of guessing for each question.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, softmax

from analytics.methods.rankings.evidence import Evidence

ABILITIES = np.linspace(-2.5, 2.5, 11, dtype=np.float32)
DESIGN = np.column_stack([np.ones(len(ABILITIES)), ABILITIES])
ROUNDS = 40
SETTLED = 3e-4
LEAK = 0.01  # The chance of mastering a skill without its prerequisites.
PRIOR_ANSWERS = 4  # Pulls a question's rates towards its skill's, and a skill's towards the usual ones.
USUAL_RATES = (0.3, 0.85)
SLOPE, LINE_PRECISION = 1.5, np.array([0.2, 0.5])
MOST_WORTH = 20


@dataclass(frozen=True)
class Mastery:
    answered: np.ndarray  # Students by skills.
    odds: np.ndarray  # Students by skills: how much likelier the answers are with mastery than without.
    ability: np.ndarray  # Students by abilities: the chance of each.
    line: np.ndarray  # Abilities by skills: the chance of mastery, for a student who is ready.
    expected: np.ndarray  # Students by abilities by skills: the chance of mastery before seeing answers in the skill.
    mastered: np.ndarray  # The same, after seeing them.
    # For guessing and for slipping, students by skills: the slope of the log-likelihood in that rate's log-odds.
    rate_pulls: np.ndarray = field(default_factory=lambda: np.empty(0))

    @property
    def chance(self) -> np.ndarray:
        """Students by skills: the chance of mastery."""
        return (self.ability[:, None, :] @ self.mastered)[:, 0]


def fit_mastery(evidence: Evidence, ready: np.ndarray | None = None) -> Mastery:
    """`evidence` must hold only answers that test one skill.

    `ready` is each student's chance of having each skill's known prerequisites. Without it, ability would be
    stretched to explain them.
    """
    students, skills = evidence.shape
    keys, question = np.unique(evidence.question.astype(np.int64) * skills + evidence.skill, return_inverse=True)
    skill_of = keys % skills
    where, shape = (evidence.student * skills + evidence.skill, question), (students * skills, len(keys))
    right, wrong = csr_array((evidence.score, where), shape), csr_array((1 - evidence.score, where), shape)
    counts = evidence.totals()
    answered = counts > 0

    usual = evidence.totals(evidence.score).sum(axis=0) / np.maximum(counts.sum(axis=0), 1)
    rates = np.clip([usual - 0.25, usual + 0.2], 0.05, 0.95)[:, skill_of]
    line = np.array([np.zeros(skills), np.full(skills, SLOPE)])
    gate = np.ones((1, 1, skills), dtype=np.float32) if ready is None else ready[:, None, :]
    before = np.zeros(evidence.shape)
    partial = np.bincount(question, evidence.score * (1 - evidence.score), len(keys))
    worth = _worth(right, wrong, partial, np.ones(students * skills), np.tile(usual[skill_of], (2, 1)))
    for _ in range(ROUNDS):
        log_odds = right @ (worth * np.log(rates[1] / rates[0]))
        log_odds += wrong @ (worth * np.log((1 - rates[1]) / (1 - rates[0])))
        odds = np.exp(np.clip(log_odds, -12, 12)).reshape(evidence.shape).astype(np.float32)
        curve = expit(line[0] + ABILITIES[:, None] * line[1]).astype(np.float32)
        expected = np.minimum(curve, 0.9999) * gate + LEAK * (1 - gate)
        with_mastery = expected * odds[:, None, :]
        likelihood = with_mastery + (1 - expected)
        ability = softmax(np.log(likelihood).sum(axis=2) - ABILITIES**2 / 2, axis=1)
        fit = Mastery(answered, odds, ability, curve, expected, with_mastery / likelihood)
        chance = fit.chance
        if np.abs(chance - before).mean() < SETTLED:
            break
        before = chance
        weight = ability[:, :, None] * (gate * answered[:, None, :]) / likelihood
        masters = curve * np.einsum("sqk,sk->qk", weight, odds)
        line = _step_line(line, masters, masters + (1 - curve) * weight.sum(axis=0))
        rates = _rates(right, wrong, chance.ravel(), skill_of, skills)
        worth = _worth(right, wrong, partial, chance.ravel(), rates)
    surprises = [(right @ (worth * (1 - rate)) - wrong @ (worth * rate)).reshape(evidence.shape) for rate in rates]
    return replace(fit, rate_pulls=np.array([1 - chance, chance]) * surprises)


def _worth(
    right: csr_array, wrong: csr_array, partial: np.ndarray, chance: np.ndarray, rates: np.ndarray
) -> np.ndarray:
    """Per question, how many right-or-wrong answers one score is worth: 1, or more for marks that scatter little.

    `partial` is the sum of score * (1 - score).
    """
    squared_errors = -partial
    for weight, rate in zip((1 - chance, chance), rates, strict=True):
        squared_errors += (weight @ right) * (1 - rate) ** 2 + (weight @ wrong) * rate**2
    return 1 + partial / (squared_errors + partial / MOST_WORTH + 0.1)


def _step_line(line: np.ndarray, masters: np.ndarray, students: np.ndarray) -> np.ndarray:
    """A Newton step for each skill's logistic line from ability to mastery."""
    chance = expit(DESIGN @ line)
    slope = (masters - students * chance).T @ DESIGN - LINE_PRECISION * (line.T - [0, SLOPE])
    curvature = np.einsum("qk,qa,qb->kab", students * chance * (1 - chance), DESIGN, DESIGN) + np.diag(LINE_PRECISION)
    return line + np.clip(np.linalg.solve(curvature, slope[:, :, None])[:, :, 0].T, -1, 1)


def _rates(right: csr_array, wrong: csr_array, chance: np.ndarray, skill_of: np.ndarray, skills: int) -> np.ndarray:
    """Each question's chance of a right answer without mastery, and with it."""
    rates = []
    for weight, usual in zip((1 - chance, chance), USUAL_RATES, strict=True):
        points = weight @ right
        tries = points + weight @ wrong
        skill_points, skill_tries = (np.bincount(skill_of, values, skills) for values in (points, tries))
        skill_rate = (skill_points + PRIOR_ANSWERS * usual) / (skill_tries + PRIOR_ANSWERS)
        rates.append((points + PRIOR_ANSWERS * skill_rate[skill_of]) / (tries + PRIOR_ANSWERS))
    return np.array([np.minimum(*rates), np.maximum(*rates)])
