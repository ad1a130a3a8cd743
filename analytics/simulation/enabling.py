"""Interleaved practice in which learning the first skill may lift two others a week later."""

import numpy as np
import pandas as pd

from analytics.simulation.curriculum import curriculum
from analytics.simulation.learners import logistic

WEEKS = 10
QUESTIONS_PER_SKILL = 12


def simulate_enabler(
    students: int = 200, skills: int = 8, answers_per_student: int = 300, seed: int = 0, *, lift: float = 1.2
) -> tuple[pd.DataFrame, set[tuple[str, str]]]:
    """The answers, and the true pairs of enabler and lifted skill. `lift` is in log-odds, and may be 0.

    Abler students learn every skill sooner and gain more from practice, and the class has good and bad weeks in
    each skill. None of that is enabling.
    """
    rng = np.random.default_rng(seed)
    names, shape = curriculum(skills)["skill"].to_numpy(), (students, answers_per_student)
    student, skill, time = np.arange(students)[:, None], rng.integers(skills, size=shape), np.sort(rng.random(shape))
    ability = rng.normal(size=(students, 1))
    learnt_at = rng.uniform(0.3, 0.7, skills) - 0.15 * ability + rng.normal(0, 0.25, (students, skills))
    level = 0.6 * ability + rng.normal(-1.2, 0.4, skills) + rng.normal(0, 0.4, (students, skills))
    pace = 0.7 + 0.3 * ability + rng.normal(0, 0.3, (students, 1))
    question = skill * QUESTIONS_PER_SKILL + rng.integers(QUESTIONS_PER_SKILL, size=shape)
    logit = level[student, skill] + pace * time + rng.normal(0, 0.5, skills * QUESTIONS_PER_SKILL)[question]
    logit += rng.normal(0, 0.2, (WEEKS, skills))[(time * WEEKS).astype(int), skill]
    logit += np.where(skill == 0, 2.5, 1.5) * (time > learnt_at[student, skill])
    logit += lift * np.isin(skill, (1, 2)) * (time > learnt_at[:, :1] + 1 / WEEKS)
    seconds = (time.ravel() * WEEKS * 7 * 86_400).astype("timedelta64[s]")
    answers = {
        "student": np.repeat([f"sim{number}" for number in range(1, students + 1)], answers_per_student),
        "question": np.char.add("Q", question.ravel().astype(str)),
        "skill": names[skill.ravel()],
        "score": (rng.random(shape) < logistic(logit)).ravel().astype(float),
        "time": pd.DatetimeIndex(np.datetime64("2026-09-07", "us") + seconds, tz="UTC"),
        "sitting": "",
    }
    return pd.DataFrame(answers), {(names[0], lifted) for lifted in names[1:3] if lift}
