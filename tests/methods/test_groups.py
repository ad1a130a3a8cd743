import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.methods.groups import candidates, form_groups


def standing(count, width=0.05):
    estimate = np.random.default_rng(0).permutation(np.linspace(0.1, 0.9, count))
    table = pd.DataFrame({"student": [f"s{n}" for n in range(count)], "estimate": estimate})
    return table.assign(low=estimate - width, high=estimate + width, answers=np.arange(count) % 2)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 40), st.integers(2, 10), st.booleans())
def test_everyone_is_in_one_group_and_nobody_alone(count, size, mixed):
    groups = form_groups(standing(count), size, mixed)
    sizes = groups.group.value_counts()
    assert sorted(groups.student) == sorted(standing(count).student)
    if count > 1:
        assert sizes.min() >= max(2, sizes.max() - 1)
    if count % size == 0:
        assert (sizes == size).all()


def test_like_groups_do_not_overlap_and_start_with_the_greatest_need():
    groups = form_groups(standing(12), 4, mixed=False)
    assert groups.estimate.is_monotonic_increasing
    assert not groups.tutor.any()


def test_mixed_groups_are_equal_and_name_a_tutor_only_when_sure():
    groups = form_groups(standing(12), 4, mixed=True)
    assert np.ptp(groups.groupby("group").estimate.mean()) < 0.01
    assert list(groups.groupby("group").tutor.sum()) == [1, 1, 1]
    assert not form_groups(standing(12, width=0.9), 4, mixed=True).tutor.any()


def test_candidates_have_not_started_and_the_most_ready_is_first():
    ranked = candidates(standing(10))
    assert list(ranked.answers) == [0] * 5
    assert ranked.estimate.is_monotonic_decreasing
    assert list(ranked["rank"]) == [1, 2, 3, 4, 5]
