"""Which questions to ask next: those whose answers remove the most doubt about the chosen skills.

Nothing is fitted here. It works on the stored question statistics and estimates, quickly enough for a page.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from analytics.methods.questions.attempts import skill_shares
from analytics.methods.questions.model import flattening

# What one earlier answer tells about a level, and how far a level drifts however many answers there were.
ANSWER_PRECISION, DRIFT = 0.15, 0.1
SHORTLIST = 1500
# The students whom a quiz must suit, in standard deviations from the middle of the class: one from each fifth.
TYPICAL_STUDENTS = np.array([-1.28, -0.52, 0, 0.52, 1.28])


class QuestionBank:
    """Built from the `questions` and `covariance` frames of a question analysis."""

    def __init__(self, questions: pd.DataFrame, covariance: pd.DataFrame) -> None:
        self.skills = pd.Index(covariance.skill.unique()).astype(str)
        self.covariance = covariance.covariance.to_numpy(float).reshape(len(self.skills), len(self.skills))
        self.questions = questions[~questions.key_error & (questions.skill != "")]
        self.label, labels = pd.factorize(self.questions.skill)
        self.shares = skill_shares(pd.Series(labels), self.skills)
        self.easiness = self.questions.easiness.to_numpy(float)
        self.slope = self.questions.discrimination.to_numpy(float)

    def next_questions(
        self, standing: pd.DataFrame, count: int, answered: Collection[str] = (), skills: Collection[str] | None = None
    ) -> pd.DataFrame:
        """The best questions for one student, whose rows of the estimates (`skill, estimate, answers`) are given."""
        standing = standing.astype({"skill": str}).set_index("skill").reindex(self.skills)
        precision = ANSWER_PRECISION * standing.answers.fillna(0).to_numpy(float)
        precision = precision / (1 + DRIFT * precision)
        doubt = np.linalg.solve(np.eye(len(precision)) + self.covariance * precision, self.covariance)
        level = self._level_for(standing.estimate.to_numpy(float), np.diag(doubt))
        open_ = ~self.questions.question.isin(answered).to_numpy()
        return self._choose(level[None], doubt[None], self.skills if skills is None else skills, count, open_)

    def quiz(self, skills: Collection[str], length: int, only_their_questions: bool = True) -> pd.DataFrame:
        """One quiz for a whole class, which tells weak, middling and strong students apart in each of the skills."""
        levels = TYPICAL_STUDENTS[:, None] * np.sqrt(np.diag(self.covariance) / 2)
        doubt = np.repeat(self.covariance[None], len(levels), axis=0)
        theirs = (self.shares @ self.skills.isin(skills) > 0)[self.label]
        return self._choose(levels, doubt, skills, length, theirs | (not only_their_questions))

    def _level_for(self, estimate: np.ndarray, doubt: np.ndarray) -> np.ndarray:
        """The level at which a student would score the estimate on the skill's average question."""

        def total(values: np.ndarray) -> np.ndarray:
            return self.shares.T @ np.bincount(self.label, values, self.shares.shape[0])

        count = total(np.ones_like(self.slope)) + 1e-9
        easiness, slope = total(self.easiness) / count, np.maximum(total(self.slope) / count, 0.3)
        variety = np.maximum(total(self.easiness**2) / count - easiness**2, 0)
        level = (logit(estimate.clip(0.02, 0.98)) / flattening(variety + slope**2 * doubt) - easiness) / slope
        return np.nan_to_num(level).clip(-6, 6)

    def _choose(
        self, levels: np.ndarray, doubt: np.ndarray, skills: Collection[str], count: int, open_: np.ndarray
    ) -> pd.DataFrame:
        """Greedy choice for several students at once. `removes` is the share of the doubt gone after each question."""
        targets = np.flatnonzero(self.skills.isin(skills))
        candidates = np.flatnonzero(open_) if len(targets) else np.array([], int)
        mean = (self.shares @ levels.T).T
        # Students by labels by skills: how each label's level moves with each skill's.
        reach = np.stack([self.shares @ student for student in doubt])
        spread = np.stack([(self.shares * student).sum(1) for student in reach])
        at_first = doubt[:, targets, targets].sum()

        chosen, removes = [], []
        for step in range(min(count, len(candidates))):
            label, slope = self.label[candidates], self.slope[candidates]
            flat = flattening(slope**2 * spread[:, label])
            expected = expit(flat * (self.easiness[candidates] + slope * mean[:, label]))
            curvature = (flat * slope) ** 2 * expected * (1 - expected)
            gain = (curvature * (reach[:, :, targets] ** 2).sum(2)[:, label]).sum(0)
            best = gain.argmax()
            chosen.append(candidates[best])
            removes.append(gain[best] / at_first)

            asked = reach[:, label[best]].copy()
            moves = (self.shares @ asked.T).T
            reach -= (curvature[:, [best]] * moves)[:, :, None] * asked[:, None, :]
            spread -= curvature[:, [best]] * moves**2
            left = np.arange(len(candidates)) != best
            if step == 0 and len(candidates) > SHORTLIST:
                place = pd.Series(gain).groupby(label).rank(ascending=False, method="first").to_numpy()
                left &= place <= max(count, SHORTLIST // len(np.unique(label)))
            candidates = candidates[left]
        return self.questions.iloc[chosen].assign(removes=np.cumsum(removes)).reset_index(drop=True)
