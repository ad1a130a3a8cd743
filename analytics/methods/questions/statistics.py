"""The statistics of every question, and what each skill's best questions are."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from analytics.methods.encoding import SEPARATOR
from analytics.methods.questions.attempts import Attempts, first_attempts
from analytics.methods.questions.keys import doubt_keys
from analytics.methods.questions.labels import doubt_labels
from analytics.methods.questions.model import fit, flattening
from tutoring.formats.errors import InputError

TRANSFER_QUESTIONS = 10


@dataclass(frozen=True)
class QuestionAnalysis:
    questions: pd.DataFrame  # one row per question; docs/advice.md explains the columns
    transfer: pd.DataFrame  # skill, question, question_skill, information: the best questions of other skills
    covariance: pd.DataFrame  # skill, other, covariance: of students' levels, in logits


def analyse_questions(answers: pd.DataFrame) -> QuestionAnalysis:
    attempts = first_attempts(answers)
    if attempts.questions.empty:
        raise InputError("There are no answers to questions.")
    model = fit(attempts)
    covariance = model.levels.covariance()
    spread = _spread(attempts, covariance)
    flat = flattening(model.discrimination**2 * spread)
    expected = expit(flat * model.easiness)
    curvature = (flat * model.discrimination) ** 2 * expected * (1 - expected)

    questions = attempts.questions.assign(difficulty=1 - expected, discrimination=model.discrimination)
    questions["information"] = curvature * spread
    questions = pd.concat([questions, doubt_labels(attempts, model), doubt_keys(attempts, model)], axis=1)
    questions["easiness"] = model.easiness
    # A reversed question follows no skill, so its label cannot be judged until its key is mended.
    questions["mislabelled"] &= ~questions.key_error
    skills = attempts.skills[:-1]
    pairs = pd.DataFrame(
        {
            "skill": skills.repeat(len(skills)),
            "other": np.tile(skills, len(skills)),
            "covariance": covariance[:-1, :-1].ravel(),
        }
    )
    return QuestionAnalysis(questions, _transfer(attempts, covariance, curvature), pairs)


def _spread(attempts: Attempts, covariance: np.ndarray) -> np.ndarray:
    """Per question, the variance between students of the level that it asks for."""
    label = pd.factorize(attempts.questions.skill)[0]
    shares = attempts.shares[np.unique(label, return_index=True)[1]]
    return (shares * (shares @ covariance)).sum(1)[label]


def _transfer(attempts: Attempts, covariance: np.ndarray, curvature: np.ndarray) -> pd.DataFrame:
    """For each skill, the questions of other skills whose answer removes the largest share of the doubt about it."""
    by_skill, rows = attempts.shares.tocsc(), []
    for number, skill in enumerate(attempts.skills[:-1]):
        information = curvature * (attempts.shares @ covariance[number]) ** 2 / covariance[number, number]
        information[by_skill[:, [number]].nonzero()[0]] = 0
        best = pd.Series(information).nlargest(TRANSFER_QUESTIONS)
        rows += [(skill, question, value) for question, value in best[best > 0].items()]
    table = pd.DataFrame(rows, columns=["skill", "number", "information"]).astype({"number": int, "information": float})
    found = attempts.questions.iloc[table.pop("number")]
    return table.assign(question=found.question.to_numpy(), question_skill=found.skill.to_numpy())


def of_skill(questions: pd.DataFrame, skill: str) -> pd.DataFrame:
    """The questions that are labelled with the skill, alone or among others, most informative first."""
    labels = [label for label in questions.skill.unique() if skill in label.split(SEPARATOR)]
    return questions[questions.skill.isin(labels)].sort_values("information", ascending=False)
