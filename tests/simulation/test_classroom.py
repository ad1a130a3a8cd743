import pandas as pd
import pytest

from analytics.simulation.classroom import DEMO, simulate


@pytest.fixture(scope="module")
def demo():
    return simulate(**DEMO)


@pytest.mark.parametrize(
    ("students", "skills", "each"), [(1, 1, 1), (2, 2, 3), (25, 5, 40), (40, 61, 90), (9, 300, 50)]
)
def test_any_size_gives_a_tidy_class(students, skills, each):
    made = simulate(students=students, skills=skills, answers_per_student=each)
    answers = made.answers
    assert len(answers) == students * each
    assert made.skills.skill.nunique() == skills
    assert len(made.levels) == students * skills
    assert set(answers.student) == set(made.roster.student)
    assert set(answers.skill.str.split("~~").explode()) <= set(made.skills.skill)
    assert answers.score.between(0, 1).all()
    assert answers.time.dtype == "datetime64[us, UTC]"
    assert (answers.groupby("student").time.diff().dropna() > pd.Timedelta(0)).all()


def test_the_seed_decides_the_class():
    assert simulate(seed=3).answers.equals(simulate(seed=3).answers)
    assert not simulate(seed=3).answers.equals(simulate(seed=4).answers)


def test_scores_follow_the_true_levels_and_leave_gaps(demo):
    means = demo.answers.groupby(["student", "skill"]).score.mean().reset_index()
    cells = demo.levels.merge(means, how="left")
    assert cells.level.corr(cells.score) > 0.7
    assert 0.1 < cells.score.isna().mean() < 0.35


def test_students_learn_with_practice(demo):
    practice = demo.answers.groupby(["student", "skill"]).cumcount()
    assert demo.answers.score[practice >= 4].mean() > demo.answers.score[practice == 0].mean() + 0.1


def test_nobody_masters_a_skill_without_its_prerequisite(demo):
    mastered = demo.levels.pivot(index="student", columns="skill", values="mastered")
    assert len(demo.prerequisites) > 10
    for before, after in demo.prerequisites.itertuples(index=False):
        assert not (mastered[after] & ~mastered[before]).any()


def test_what_is_planted_can_be_left_out(demo):
    assert (demo.questions.skill != demo.questions.true_skill).sum() == 1
    assert demo.pathways.pathway.nunique() == 2
    plain = simulate(pathways=1, prerequisites=False, mislabelled=0)
    assert plain.questions.skill.equals(plain.questions.true_skill)
    assert plain.pathways.pathway.nunique() == 1
    assert plain.prerequisites.empty
