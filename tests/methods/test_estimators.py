"""What every method promises, and what the default one promises beyond that."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.methods.estimators import METHODS, fit
from analytics.methods.evaluation import evaluate
from analytics.simulation.classroom import simulate
from benchmarks.intervals import coverage
from benchmarks.worlds import exam

every_method = pytest.mark.parametrize("method", METHODS)
PARTS = ["typical", "own", "dialogs", "overall", "related"]
FIGURES = ["estimate", "low", "high"]


@cache
def term(students=60, seed=3):
    answers = simulate(students, 8, 50, seed).answers
    return answers.astype(dict.fromkeys(["student", "question", "skill"], str)).drop(columns="time")


@cache
def model():
    return fit(term(200, seed=4))


def record(*scores, student="new"):
    """Answers in one skill."""
    skill = model().skills_[0]
    questions = term(200, seed=4).query("skill == @skill").question.unique()
    return pd.DataFrame({"student": student, "question": questions[: len(scores)], "skill": skill, "score": scores})


def level(answers):
    return model().estimate(answers).estimate[0]


@every_method
def test_names_and_the_order_of_students_change_nothing(method):
    answers = term()
    names = dict(zip(answers.student.unique(), map(str, np.random.default_rng(0).permutation(60)), strict=True))
    renamed = answers.assign(student=answers.student.map(names)).sort_values("student", kind="stable")
    first = fit(answers, method).estimate(answers).astype({"student": str})
    second = fit(renamed, method).estimate(renamed).astype({"student": str})
    first = first.assign(student=first.student.map(names)).sort_values(["student", "skill"])
    assert np.allclose(first[FIGURES], second[FIGURES], atol=1e-6)


@every_method
def test_the_order_of_questions_in_an_exam_changes_nothing(method):
    answers, _ = exam(30, 0)
    shuffled = answers.sample(frac=1, random_state=0)
    assert np.allclose(*(fit(each, method).estimate(each)[FIGURES] for each in (answers, shuffled)), atol=1e-6)


@every_method
@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from("abcd"), st.integers(0, 5), st.sampled_from([0, 0.5, 1])), min_size=1, max_size=25
    )
)
def test_any_tiny_class_gets_estimates_whose_parts_add_up(method, rows):
    answers = pd.DataFrame(rows, columns=["student", "question", "score"]).astype({"score": float})
    answers["skill"] = answers.question.map(dict(enumerate(["x", "x", "y", "y", "x~~y", "z"])))
    answers["question"] = answers.question.astype(str)
    table = fit(answers, method).estimate(answers, ["absent"], explain=True)
    assert table.student.nunique() == answers.student.nunique() + 1
    assert ((table.low >= 0) & (table.low <= table.estimate) & (table.estimate <= table.high) & (table.high <= 1)).all()
    assert np.allclose(table[PARTS].sum(axis=1), table.estimate)


@every_method
def test_replay_shows_what_estimate_would_have_and_never_looks_ahead(method):
    learnt, answers = fit(term(200, seed=4), method), term().query("student == student.iloc[0]")
    replay = learnt.replay(answers)
    for cut in (1, 7, 30):
        skills = answers.skill.iloc[cut].split("~~")
        then = learnt.estimate(answers[:cut])
        assert then[then.skill.isin(skills)].estimate.mean() == pytest.approx(replay.estimate.iloc[cut])
        flipped = answers.assign(score=answers.score.where(np.arange(len(answers)) < cut, 1 - answers.score))
        assert learnt.replay(flipped).predicted.iloc[cut] == pytest.approx(replay.predicted.iloc[cut])


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([0.0, 0.5, 1.0]), min_size=1, max_size=8))
def test_a_wrong_answer_never_raises_an_estimate_and_a_right_one_never_lowers_it(scores):
    wrong, before, right = (level(record(*scores, *more)) for more in ([0.0], [], [1.0]))
    assert wrong - 1e-9 <= before <= right + 1e-9
    assert wrong < right


def test_a_perfect_student_ranks_first_and_one_miss_does_not_sink_them():
    answers = term()
    star = answers[answers.student == answers.student.iloc[0]].assign(student="star", score=1.0)
    both = pd.concat([answers, star], ignore_index=True)
    assert fit(both).estimate(both).groupby("student").estimate.mean().idxmax() == "star"
    assert level(record(*[1.0] * 8, 0.0)) > 0.7


def test_untested_skills_follow_the_tested_ones():
    strong, weak = (model().estimate(record(*[score] * 8)).query("answers == 0") for score in (1.0, 0.0))
    assert len(strong) == 7
    assert (strong.estimate > weak.estimate).all()


def test_an_earlier_course_gives_estimates_in_skills_not_yet_taught():
    first_week = record(1.0, 0.0)
    assert len(fit(first_week).estimate(first_week)) == 1
    assert len(fit(first_week, pool_with=term()).estimate(first_week)) == 8


def test_the_default_beats_the_papers_methods_on_held_out_students():
    removed = evaluate(term(200, seed=4)).summary.set_index("method").removed
    assert removed.idxmax() == "kenmap"


@pytest.mark.parametrize("world", ["term", "exam", "quizzes", "gradebook", "drift", "tracing"])
def test_intervals_hold_the_truth_about_nine_times_in_ten(world):
    assert coverage(world, 30, range(2000, 2040)).covered.between(87, 93).all()
