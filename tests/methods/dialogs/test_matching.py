import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.methods.dialogs import arithmetic, statements
from analytics.methods.dialogs.matcher import Matcher
from analytics.methods.dialogs.replies import judge_replies
from tests.methods.dialogs.making import answered, ask, scored, turns
from tests.methods.dialogs.probes import PROBES

FILLER = "there is a great deal that somebody might want to mention here and it all depends on your view " * 3
BULB = ("Why does the bulb light?", "The bulb is in a closed path with the battery.")
quick = settings(max_examples=60, deadline=None, derandomize=True)


@pytest.mark.parametrize(("asked", "expected", "right", "wrong"), PROBES, ids=[probe[0] for probe in PROBES])
def test_right_replies_match_and_wrong_copied_or_empty_ones_do_not(asked, expected, right, wrong):
    matcher = Matcher(asked, [expected])
    assert [text for text in (expected, *right) if matcher.judge(text).match < 0.6] == []
    assert [text for text in (*wrong, asked, FILLER, "") if matcher.judge(text).match > 0.3] == []


def test_filler_fools_the_published_score_alone():
    session = scored(answered(*BULB, [FILLER])).iloc[0]
    assert session.published == 1
    assert session.score < 0.2


def test_padding_a_reply_gains_next_to_nothing():
    plain, padded = scored(answered(*BULB, ["closed path", f"closed path, {FILLER}"])).score
    assert padded < plain + 0.05


def test_pasting_a_page_on_the_topic_does_not_pass():
    page = (
        "Current is a flow of charge through a conductor. Voltage is measured across terminals with a meter. "
        "A battery stores chemical energy. Resistance makes heat. A closed path is a circuit. Wires "
        "are copper, and switches join or part them. Fuses melt under load. Motors use magnets and coils. "
        "Generators spin turbines driven by steam, wind or falling water. Transformers step supply levels for homes."
    )
    assert scored(answered(*BULB, [page])).score[0] < 0.5


def test_copying_what_an_agent_just_said_earns_nothing():
    told = {"speaker": "Peer", "text": BULB[1]}
    assert judge_replies(turns(ask(*BULB), told, {"text": BULB[1]})).iloc[0][["match", "flag"]].tolist() == [
        0,
        "repeats",
    ]


def test_ideas_are_listed_as_covered_or_missed():
    judged = Matcher("What do leaves do?", ["They absorb sunlight. They release oxygen."]).judge("absorb the sunlight")
    assert (judged.covered, judged.missed) == (("They absorb sunlight.",), ("They release oxygen.",))


def test_expected_replies_hold_until_the_next_ones_in_their_own_session():
    frame = turns(
        ask("What is 2 + 2?", "4"),
        {"speaker": "tutor", "kind": "hint", "text": "Count on."},
        {"text": "four"},
        ask("And 3 + 3?", "6"),
        {"text": "4"},
        {"text": "6", "session": "b"},
    )
    replies = judge_replies(frame)
    assert replies.match.round().tolist()[:2] == [1, 0]
    assert np.isnan(replies.match.iloc[2])
    assert replies.flag.iloc[2] == "unexpected"


@pytest.mark.parametrize(
    "text",
    ["la bombilla está en un circuito cerrado", "电路是闭合的", "цепь замкнута", "der Stromkreis ist geschlossen"],
)
@pytest.mark.parametrize("matcher", ["kenmap", "lsa"])
def test_a_reply_in_another_language_is_left_unscored(text, matcher):
    session = scored(answered(*BULB, [text]), matcher).iloc[0]
    assert np.isnan(session.score)
    assert session.unscored == 1


def test_in_a_course_in_another_language_only_sums_and_exact_words_are_judged():
    good = "Der Stromkreis ist geschlossen."
    texts = [good.lower(), "Der Stromkreis ist nicht geschlossen.", "Weil Strom fließt"]
    match = judge_replies(answered("Warum leuchtet die Lampe?", good, texts)).match
    assert match.round().fillna(-1).tolist() == [1, -1, -1]
    assert judge_replies(answered("Wie groß ist die Hälfte von acht?", "4", ["8/2", "5"])).match.round().tolist() == [
        1,
        0,
    ]


def test_a_grade_stands_over_a_logged_match_which_stands_over_ours():
    frame = turns(ask(*BULB), {"text": "no", "match": 0.8}, {"text": "magic", "match": 0.8, "grade": 0.25})
    assert judge_replies(frame)[["match", "source"]].to_numpy().tolist() == [[0.8, "logged"], [0.25, "grade"]]


def test_grades_teach_a_wording_but_never_its_negation():
    texts = [
        "electrons can go all the way round",
        "the electrons go all the way round",
        "electrons go the whole way round",
    ]
    before = judge_replies(answered(*BULB, texts)).match.iloc[2]
    assert judge_replies(answered(*BULB, texts, [1, 1])).match.iloc[2] > before + 0.4
    negated = [BULB[1], "It is in a closed path with the battery", "The bulb is not in a closed path with the battery."]
    assert judge_replies(answered(*BULB, negated, [1, 1])).match.iloc[2] < 0.2


def test_the_replies_worth_grading_are_doubtful_ungraded_and_listed_once():
    texts = [BULB[1], "it has a path", "It has a path", "bananas", "closed loop"]
    worth = judge_replies(answered(*BULB, texts, [np.nan] * 4 + [1])).worth.to_numpy()
    assert worth.argmax() == 1
    assert worth[2] == worth[4] == 0


def test_lsa_ranks_a_near_reply_above_a_far_one():
    near, far = scored(answered(*BULB, ["a closed path with the battery", "my dog likes cheese"]), "lsa").match
    assert near > far + 0.5


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9^9",
        "(" * 3000 + "1",
        "1/0",
        "1+" * 2000,
        "__import__('os')",
        "1e999",
        "9" * 4000,
        "- " * 2000,
        "x=" * 2000,
        "a million " * 400,
    ],
)
def test_outlandish_mathematics_is_only_a_poor_reply(text):
    assert Matcher("Solve it.", ["x = 4"]).judge(text).match < 0.3


@quick
@given(st.text(), st.text(), st.text("0123456789xy+-*/^=()., <%e"))
def test_any_text_gets_a_match_in_range(asked, expected, text):
    for good, reply in ((expected, text), (text, expected), (text, text)):
        match = Matcher(asked, [good]).judge(reply).match
        assert np.isnan(match) or 0 <= match <= 1


@quick
@given(st.integers(2, 99), st.integers(2, 99))
def test_equal_expressions_are_equal_and_others_are_not(a, b):
    matcher = Matcher("Expand it.", [f"{a}x + {a * b}"])
    assert matcher.judge(f"{a}({b} + x)").match > 0.9
    assert matcher.judge(f"{a}x + {a * b + 1}").match < 0.2
    assert arithmetic.evaluate(f"-{a}^2+{b}/2")[0] == -(a**2) + b / 2


def test_words_are_counted_in_scripts_without_spaces():
    assert [statements.count_words(text) for text in ("it's a no-go !", "电路闭合", "")] == [3, 4, 0]
