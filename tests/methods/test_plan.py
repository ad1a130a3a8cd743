import numpy as np
import pandas as pd

from analytics.methods import plan


def cells(**skills):
    """Each skill is a list of (estimate, answers), one per student."""
    rows = [(f"s{n}", skill, *cell) for skill, column in skills.items() for n, cell in enumerate(column)]
    table = pd.DataFrame(rows, columns=["student", "skill", "estimate", "answers"])
    return table.assign(low=table.estimate - 0.1, high=table.estimate + 0.1, help=table.estimate < 0.5, unsure=False)


CLASS = cells(
    known=[(0.3, 5)] + [(0.9, 5)] * 9,
    shaky=[(0.2, 5)] * 3 + [(0.7, 5)] * 7,
    hard=[(0.4, 5)] * 6 + [(0.7, 5)] * 4,
    untaught=[(0.1, 0)] * 9 + [(0.1, 2)],
)


def test_a_skill_that_was_not_taught_is_one_to_test_and_not_to_reteach():
    needs = plan.skill_needs(CLASS)
    assert plan.to_reteach(needs).skill.tolist() == ["hard", "shaky"]
    assert plan.to_test(needs).skill.tolist() == ["untaught"]


def test_students_are_ranked_on_the_skills_that_they_were_tested_on():
    needs = plan.student_needs(CLASS).assign(slipped=False, quiet=lambda rows: rows.student == "s8")
    listed = plan.to_check_on(needs)
    assert listed.student.tolist() == ["s0", "s1", "s2", "s8"]
    assert listed.weakest.iloc[0] == "shaky"


def test_a_week_tells_a_real_fall_and_a_silence_from_luck():
    rng, start = np.random.default_rng(0), pd.Timestamp("2026-09-01", tz="UTC")
    answers = pd.DataFrame([(student, n) for student in range(100) for n in range(60)], columns=["student", "question"])
    recent = answers.question >= 40
    chance = np.where(recent, np.where(answers.student == 0, 0.1, 0.5), 0.75)
    answers["score"] = (rng.random(len(answers)) < chance) * 1.0
    answers.loc[answers.student == 0, "score"] = 1.0 * ~recent
    answers["time"] = start + pd.to_timedelta(np.where(recent, 1, -1), "D")
    week = plan.student_week(answers[~recent | (answers.student != 1)], start).set_index("student")
    assert week.slipped[0]
    assert week.slipped.sum() <= 3
    assert week.index[week.quiet].tolist() == [1]
