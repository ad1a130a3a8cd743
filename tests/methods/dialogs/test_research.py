from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from analytics.methods.dialogs import refit, regression
from analytics.methods.dialogs.importance import importance, lmg, pratt
from analytics.methods.dialogs.research import Exclusions, analyse
from analytics.methods.dialogs.scores import earned_length
from analytics.simulation.classroom import simulate
from analytics.simulation.dialogs import simulate_dialogs
from tests.methods.dialogs.making import scored

# Table 1 of Nye and others: match, hints, prompts, ln(1 + words), post-test.
TABLE_1 = np.array(
    [
        [1, -0.62, -0.69, 0.55, 0.14],
        [-0.62, 1, 0.58, -0.31, -0.04],
        [-0.69, 0.58, 1, -0.43, -0.08],
        [0.55, -0.31, -0.43, 1, 0.17],
        [0.14, -0.04, -0.08, 0.17, 1],
    ]
)


@pytest.fixture(scope="module")
def course():
    dialogs = simulate_dialogs(simulate(students=60, skills=6))
    return scored(dialogs.turns), dialogs.tests


def test_the_papers_table_4_follows_from_its_table_1():
    assert lmg(TABLE_1[None])[0] == pytest.approx([0.0124, 0.0019, 0.0022, 0.0208], abs=0.002)
    assert pratt(TABLE_1[None])[0] == pytest.approx([0.0183, -0.0024, -0.0026, 0.0242], abs=0.002)
    assert lmg(TABLE_1[None]).sum() == pytest.approx(0.037, abs=0.003)


@pytest.mark.parametrize("seed", range(3))
def test_lmg_is_the_mean_gain_over_all_orders(seed):
    rng = np.random.default_rng(seed)
    data = rng.normal(size=(40, 5)) @ rng.normal(size=(5, 5))

    def fit(columns):
        return regression.r_squared(data[:, 4], regression.predict(data[:, columns], data[:, 4], data[:, columns]))

    gains = np.zeros(4)
    for order in map(list, permutations(range(4))):
        gains[order] += np.diff([0, *(fit(order[: size + 1]) for size in range(4))]) / 24
    found = importance(pd.DataFrame(data, columns=list("abcdy")), "y", resamples=200)
    assert found.lmg.to_numpy() == pytest.approx(gains)
    assert found.pratt.sum() == pytest.approx(gains.sum())
    assert (found.lmg_low < found.lmg_high).all()


def test_twin_predictors_share_and_a_constant_one_gets_nothing():
    x, noise = np.random.default_rng(0).normal(size=(2, 50))
    found = importance(pd.DataFrame({"a": x, "b": 2 * x, "c": 0.1, "y": x + noise}), "y", resamples=20)
    half = np.corrcoef(x, x + noise)[0, 1] ** 2 / 2
    assert found.lmg.tolist() == pytest.approx([half, half, 0])
    assert found.pratt.tolist() == pytest.approx([half, half, 0])


def test_interpretable_weights_are_in_units_of_a_predictor_that_helps():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 500))
    found = importance(pd.DataFrame({"a": a, "b": 2 * b, "y": a + b + noise}), "y", unit="a", resamples=20)
    assert found.interpretable.tolist() == pytest.approx([1, 0.5], abs=0.15)
    suppressor = pd.DataFrame({"a": a + b, "b": b, "y": b - 0.3 * a + 0.1 * noise})
    assert importance(suppressor, "y", unit="a", resamples=20).interpretable.isna().all()


def test_a_students_rows_share_a_fold():
    students = pd.Series(list("abcdefghijklmnop") * 3)
    fold = pd.Series(regression.folds(students))
    assert (fold.groupby(students).nunique() == 1).all()
    assert fold.nunique() == 10


def test_the_analysis_finds_the_planted_link_and_accounts_for_every_session(course):
    sessions, tests = course
    tables = analyse(sessions, tests)
    assert tables["correlations"].set_index(["first", "second"]).loc["post", "match"].p < 0.001
    fits = tables["regressions"].set_index(["subset", "model"])
    assert (fits.cross_validated < fits.training).all()
    assert fits.pairs["One session"].iloc[0] + fits.pairs["Several sessions"].iloc[0] == len(tables["pairs"])
    assert tables["importance"].lmg.sum() == pytest.approx(fits.training["All", "Tutoring only"])
    counts = tables["exclusions"].set_index("step").sessions
    assert counts.iloc[0] == len(sessions) == counts.iloc[1:].sum()


def test_each_exclusion_is_applied_and_counted(course):
    sessions, tests = course
    hasty = sessions.student[0]
    tests = tests.assign(seconds=np.where(tests.student == hasty, 4, 30))
    skill = sessions.skill[0]
    tables = analyse(sessions, tests, Exclusions(skills=[skill], phases=["Review"]))
    counts = tables["exclusions"].set_index("step")
    assert counts.sessions["Chosen skills"] == (sessions.skill == skill).sum()
    assert counts.sessions["Chosen phases"] == ((sessions.skill != skill) & (sessions.phase == "Review")).sum()
    assert counts.students["Test answered too fast"] == 1
    assert hasty not in set(tables["pairs"].student)
    assert hasty in set(analyse(sessions, tests, Exclusions(fastest_seconds=3))["pairs"].student)


def test_post_tests_alone_suffice_and_no_tests_leave_only_the_counts(course):
    sessions, tests = course
    fits = analyse(sessions, tests[tests.test == "post"])["regressions"].set_index(["subset", "model"]).training["All"]
    assert fits.notna().tolist() == [False, True, False]
    assert list(analyse(sessions, tests.iloc[:0])) == ["exclusions"]


def pairs_with(outcome):
    rng = np.random.default_rng(1)
    pairs = pd.DataFrame({"match": rng.uniform(0.5, 1, 600), "hints": rng.integers(3, size=600), "prompts": 0})
    pairs = pairs.assign(
        student=np.arange(600) // 3, log_verbosity=2.0, earned_length=earned_length(pairs.match, pairs.hints * 0 + 6)
    )
    return pairs.assign(post=outcome(pairs) + rng.normal(0, 0.05, 600))


def test_refitted_weights_win_where_they_are_truer_and_never_reward_hints():
    refitted = refit.compare(pairs_with(lambda pairs: pairs.match - 0.2 * pairs.hints)).iloc[1]
    assert refitted.wins
    assert refitted.hints == pytest.approx(0.2, abs=0.03)
    assert refit.fit_weights(pairs_with(lambda pairs: pairs.match + 0.2 * pairs.hints)).hints == 0
    assert not refit.compare(pairs_with(lambda pairs: 0.5)).wins[1]


def test_hints_can_be_weighed_where_the_match_alone_foretells_nothing():
    rng = np.random.default_rng(0)
    pairs = pd.DataFrame({"match": rng.random(80), "hints": rng.integers(4, size=80), "prompts": 0, "earned_length": 0})
    pairs["post"] = 1 - 0.2 * pairs.hints - 0.1 * pairs.match
    assert refit.fit_weights(pairs).hints == pytest.approx(0.3)


def test_interpretable_weights_need_a_unit_that_helps():
    x, other, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = pd.DataFrame({"unit": x + 0.5 * other, "x": x, "y": x - 0.2 * other + 0.1 * noise})
    assert importance(table, "y", unit="unit", resamples=50).filter(like="interpretable").isna().all().all()
    assert importance(table, "y", unit="x", resamples=50).interpretable[1] == 1
