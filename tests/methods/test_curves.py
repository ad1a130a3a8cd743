"""Learning curves."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.methods.curves import FEWEST_STUDENTS, MOST_ATTEMPTS, learning_curves
from analytics.simulation.classroom import simulate


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 1000))
def test_a_curve_is_the_mean_score_at_each_attempt(seed):
    answers = simulate(students=12, skills=4, answers_per_student=30, seed=seed).answers
    links = answers.assign(skill=answers.skill.astype(str).str.split("~~")).explode("skill").sort_values("time")
    links["attempt"] = links.groupby(["student", "skill"]).cumcount().to_numpy() + 1
    plain = links[links.attempt <= MOST_ATTEMPTS].groupby(["skill", "attempt"]).score.agg(["mean", "size"])
    curves = learning_curves(answers.sample(frac=1, random_state=seed)).set_index(["skill", "attempt"])
    assert curves.score.to_dict() == pytest.approx(plain["mean"][plain["size"] >= FEWEST_STUDENTS].to_dict())


def test_an_exam_is_one_attempt():
    rows = [(f"s{student}", f"q{question}", question % 2) for student in range(6) for question in range(4)]
    exam = pd.DataFrame(rows, columns=["student", "question", "score"]).assign(skill="A", sitting="exam")
    curves = learning_curves(exam.assign(time=pd.Series(pd.NaT, exam.index, "datetime64[us, UTC]")))
    assert curves.to_dict("records") == [{"skill": "A", "attempt": 1, "score": 0.5, "students": 6}]
