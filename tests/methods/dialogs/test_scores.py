from math import log

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.methods.dialogs.evidence import with_sessions
from analytics.methods.dialogs.scores import LIMITS, Weights, earned_length, smooth, with_scores
from analytics.methods.estimators import fit
from analytics.simulation.classroom import simulate
from analytics.simulation.dialogs import simulate_dialogs
from tests.methods.dialogs.making import ask, scored, turns
from tutoring.formats.errors import InputError


def test_the_published_score_is_the_papers_formula_over_open_replies():
    frame = turns(
        ask("Why?"),
        {"text": "a b", "match": 0.1},
        {"speaker": "tutor", "kind": "Hint", "text": "Again."},
        {"speaker": "peer", "kind": "prompt", "text": "So?"},
        {"text": "a b c d", "match": 0.5},
        {"text": "yes", "kind": "closed", "match": 1},
    )
    session = scored(frame).iloc[0]
    assert session.published == pytest.approx(0.3 - 0.078 - 0.013 + 0.28 * log(4))
    assert session.score == pytest.approx(0.3 - 0.078 - 0.013)


def test_sessions_are_smoothed_in_time_order_from_the_first():
    given = (("c", 3, 0.8), ("a", 1, 0.4), ("b", 2, 0.0))
    sessions = scored(
        turns(*({"session": name, "time": f"2026-09-0{day}", "text": "x", "match": m} for name, day, m in given))
    )
    assert smooth(sessions).match[0] == pytest.approx(0.5)
    assert smooth(sessions, 0.25).match[0] == pytest.approx(0.425)
    assert smooth(sessions, 1).match[0] == pytest.approx(0.8)
    with pytest.raises(InputError, match="λ"):
        smooth(sessions, 0)


def test_a_session_on_two_skills_counts_for_each_but_is_one_answer():
    sessions = scored(turns({"text": "x", "match": 0.5}, skill="A~~B"))
    assert smooth(sessions).skill.tolist() == ["A", "B"]
    assert with_sessions(pd.DataFrame(), sessions).skill.tolist() == ["A~~B"]


def test_a_session_without_an_open_reply_has_no_score_and_is_no_evidence():
    sessions = scored(turns(ask("Ready?"), {"text": "yes", "kind": "closed"}))
    assert sessions.score.isna().all()
    assert with_sessions(pd.DataFrame(), sessions).empty
    assert smooth(sessions).empty


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.floats(0, 500), st.floats(0, LIMITS["length"]))
def test_a_better_match_never_scores_less_and_length_adds_nothing_to_a_poor_one(words, length):
    match = pd.Series(np.linspace(0, 1, 41))
    features = pd.DataFrame({"match": match, "hints": 0, "prompts": 0, "log_verbosity": np.log1p(words)})
    score = with_scores(
        features.assign(earned_length=earned_length(match, match * 0 + words)), Weights(length=length)
    ).score
    assert score.is_monotonic_increasing
    assert (score == match)[match <= 0.5].all()


def test_weights_cannot_reward_help():
    with pytest.raises(InputError, match="hints"):
        Weights(hints=-0.01)


def test_dialogs_alone_give_a_full_map_that_follows_the_truth():
    classroom = simulate(students=40, skills=6)
    sessions = scored(simulate_dialogs(classroom).turns)
    evidence = with_sessions(classroom.answers.iloc[:0], sessions)
    estimates = fit(evidence).estimate(evidence).merge(classroom.levels, on=["student", "skill"])
    assert len(estimates) == 40 * 6
    assert estimates.estimate.corr(estimates.level) > 0.4

    both = with_sessions(classroom.answers, sessions)
    assert both.dialog.sum() == len(evidence)
    assert both.student.dtype == "category"
    assert not both.isna().any().any()
    assert not set(both.question) & set(sessions.session)
