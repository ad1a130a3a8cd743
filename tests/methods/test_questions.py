import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from analytics.methods.questions.selection import QuestionBank
from analytics.methods.questions.statistics import analyse_questions, of_skill
from analytics.simulation.classroom import simulate

NUMBERS = ["difficulty", "discrimination", "information", "suspicion"]


def tidy(rows):
    answers = pd.DataFrame(rows, columns=["student", "question", "skill", "score"])
    return answers.assign(time=pd.Series(pd.NaT, index=answers.index, dtype="datetime64[us, UTC]"), sitting="exam")


def exam(students=600, seed=0):
    """Skills A and B go together, and C stands apart. Each has eight questions, by turns blunt and sharp."""
    rng = np.random.default_rng(seed)
    level = rng.multivariate_normal([0, 0, 0], [[1.5, 1.3, 0.3], [1.3, 1.5, 0.3], [0.3, 0.3, 1.5]], students)
    slope, easiness = np.tile([0.3, 1.6], 4), np.linspace(2, -2, 8)
    return tidy(
        (f"s{student}", f"{skill}{n}", skill, float(rng.random() < expit(easiness[n] + slope[n] * level[student, k])))
        for student in range(students)
        for k, skill in enumerate("ABC")
        for n in range(8)
    )


@pytest.fixture(scope="module")
def analysis():
    return analyse_questions(exam())


@pytest.fixture(scope="module")
def bank(analysis):
    return QuestionBank(analysis.questions, analysis.covariance)


def standing(estimate, answers=(5, 5, 5)):
    return pd.DataFrame({"skill": list("ABC"), "estimate": estimate, "answers": answers})


def test_difficulty_and_discrimination_are_recovered(analysis):
    table = analysis.questions.set_index("question")
    assert table.difficulty.to_numpy() == pytest.approx(1 - exam().groupby("question").score.mean(), abs=0.03)
    assert table.discrimination[1::2].min() > table.discrimination[::2].max()
    assert set(of_skill(analysis.questions, "A").question[:4]) == {"A1", "A3", "A5", "A7"}
    assert not (table.mislabelled | table.key_error).any()


def test_difficulty_allows_for_who_was_asked():
    answers = exam()
    total = answers[answers.question != "A3"].groupby("student").score.transform("sum").reindex(answers.index).ffill()
    only_strong = answers[(answers.question != "A3") | (total > total.median())]
    truth, raw = (1 - rows.score[rows.question == "A3"].mean() for rows in (answers, only_strong))
    found = analyse_questions(only_strong).questions.set_index("question").difficulty["A3"]
    assert abs(found - truth) < abs(raw - truth) / 2


def test_the_related_skill_tells_most_about_a_skill(analysis):
    rows = analysis.transfer[analysis.transfer.skill == "A"]
    assert list(rows.question_skill[:3]) == ["B"] * 3
    assert "A" not in set(rows.question_skill)


def test_a_mislabelled_question_is_found_with_its_skill():
    answers = exam()
    answers.loc[answers.question == "C3", "skill"] = "A"
    table = analyse_questions(answers).questions
    assert table[table.mislabelled][["question", "suggested_skill"]].to_numpy().tolist() == [["C3", "C"]]


def test_a_reversed_key_is_found_and_never_offered():
    answers = exam(100)
    answers.loc[answers.question == "B3", "score"] = 1 - answers.score
    found = analyse_questions(answers)
    assert list(found.questions.question[found.questions.key_error]) == ["B3"]
    assert "B3" not in set(QuestionBank(found.questions, found.covariance).quiz(["B"], 20).question)


@pytest.mark.parametrize(("students", "answers_each"), [(8, 40), (30, 80), (300, 150)])
def test_at_most_2_percent_of_rightly_labelled_questions_are_flagged(students, answers_each):
    for seed in range(3):
        table = analyse_questions(simulate(students, 12, answers_each, seed, mislabelled=0).answers).questions
        assert (table.mislabelled | table.key_error).mean() <= 0.02


def test_names_and_the_order_of_an_exam_change_nothing():
    answers = exam(40)
    shuffled = answers.sample(frac=1, random_state=0, ignore_index=True)
    shuffled["student"] = ("x" + shuffled.student.str[::-1]).astype("category")
    first, second = (analyse_questions(a).questions.set_index("question").sort_index() for a in (answers, shuffled))
    assert first[NUMBERS].to_numpy() == pytest.approx(second[NUMBERS].to_numpy(), abs=1e-3)


def test_dialog_rows_are_no_questions():
    answers = exam(20).assign(dialog=lambda rows: rows.question == "A0")
    assert "A0" not in set(analyse_questions(answers).questions.question)


def test_a_stronger_student_gets_harder_questions(bank):
    weak, strong = (bank.next_questions(standing(estimate), 3) for estimate in (0.15, 0.85))
    assert strong.difficulty.mean() > weak.difficulty.mean() + 0.1


def test_next_questions_go_where_the_doubt_is_and_are_new(bank):
    chosen = bank.next_questions(standing(0.5, answers=(40, 40, 0)), 2, answered=["C3"])
    assert list(chosen.skill) == ["C", "C"]
    assert "C3" not in set(chosen.question)


def test_a_quiz_covers_its_skills_with_sharp_questions(bank):
    quiz = bank.quiz(["A", "C"], 4)
    assert sorted(quiz.skill) == ["A", "A", "C", "C"]
    assert (quiz.discrimination > 1).all()
    assert quiz.removes.is_monotonic_increasing
    assert 0.2 < quiz.removes.iloc[-1] < 1
    assert len(bank.quiz(["A"], 50)) == 8
    assert bank.quiz(["unknown"], 5).empty


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("xyz"), st.integers(0, 4), st.sampled_from([0, 0.5, 1])), min_size=1))
def test_any_answers_give_finite_figures(rows):
    labels = ["A", "B", "A~~B", "", "C"]
    found = analyse_questions(tidy((student, f"q{n}", labels[n], float(score)) for student, n, score in rows))
    assert np.isfinite(found.questions[NUMBERS].to_numpy()).all()
    assert found.questions.information.between(0, 1).all()
    assert found.questions.answers.sum() == len(rows)
    assert not (found.questions.mislabelled | found.questions.key_error).any()
    chosen = QuestionBank(found.questions, found.covariance).next_questions(standing(np.nan, answers=0), 9)
    assert sorted(chosen.question) == sorted(found.questions.question[found.questions.skill != ""])
