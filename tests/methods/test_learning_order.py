"""Consensus, pathways, prerequisites and enablers: what is planted is found, and noise is not."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from analytics.methods.consensus.kemeny import kemeny
from analytics.methods.consensus.search import cost
from analytics.methods.enablers import find_enablers
from analytics.methods.learning_order import learning_order
from analytics.methods.prerequisites.graph import Reach, simplify
from analytics.methods.prerequisites.layers import lay_out
from analytics.methods.rankings.evidence import gather
from analytics.methods.rankings.ranks import Rankings
from analytics.simulation.classroom import DEMO, simulate
from analytics.simulation.enabling import simulate_enabler
from benchmarks.prerequisites import planted, unplanted

quick = settings(max_examples=40, deadline=None, derandomize=True)


@quick
@given(st.lists(st.lists(st.sampled_from([0, 0.3, 0.6, 1, np.nan]), min_size=6, max_size=6), min_size=1, max_size=9))
def test_the_consensus_is_the_best_order_with_ties_and_missing_skills(levels):
    levels = np.array(levels, float)
    wins = (levels[:, :, None] > levels[:, None, :]).sum(axis=0)
    found = kemeny(Rankings.of(levels).wins())
    best = min(cost(wins, np.array(order)) for order in permutations(range(6)))
    assert found.lower_bound <= best == found.disagreements == cost(wins, found.order)


@quick
@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), min_size=1, max_size=20))
def test_a_graph_has_no_cycle_and_no_edge_that_others_imply(pairs):
    shown = simplify(pd.DataFrame(pairs, columns=["before", "after"]).assign(tier="supported"))
    edges, reach = list(zip(shown.before, shown.after, strict=True)), Reach()
    assert all(reach.add(*edge) for edge in edges)
    assert not any(after in Reach(set(edges) - {(before, after)}).below[before] for before, after in edges)
    assert bool(lay_out(edges)) == bool(edges)


def test_the_demos_pathways_and_prerequisites_are_found():
    classroom = simulate(**DEMO)
    found = learning_order(classroom.answers)
    truth = classroom.pathways.set_index("student").pathway[found.evidence.students]
    assert len(found.pathways.orders) == 2
    assert adjusted_rand_score(truth, found.pathways.label) > 0.7
    true = Reach(zip(classroom.prerequisites.before, classroom.prerequisites.after, strict=True))
    supported = simplify(found.edges).query("tier == 'supported'")
    assert len(supported) >= 3
    assert np.mean([edge.after in true.below[edge.before] for edge in supported.itertuples()]) >= 0.8


@pytest.mark.parametrize("seed", range(4))
def test_a_class_with_nothing_to_find_has_one_pathway_and_no_prerequisite(seed):
    found = learning_order(simulate(150, 10, 150, seed, pathways=1, prerequisites=False).answers)
    assert len(found.pathways.orders) == 1
    assert "supported" not in set(found.edges.tier)


@pytest.mark.parametrize(("marks", "share_found"), [(1, 0), (2, 0.5), (3, 0.5)])
def test_marks_in_per_cent_show_only_true_prerequisites(marks, share_found):
    edges = sum(planted(400, seed, marks) for seed in range(3))
    assert edges.true >= 0.9 * edges.found
    assert edges.true >= share_found * edges.planted


@pytest.mark.parametrize("world", ["exam", "quizzes", "gradebook"])
def test_levels_with_no_line_of_mastery_give_a_small_class_few_edges(world):
    edges = sum(unplanted(world, 150, seed) for seed in range(9)) / 9
    assert edges.supported == 0
    assert edges.ordered < 7


def test_random_scores_share_no_order():
    answers = simulate(60, 8, 80).answers
    answers["score"] = np.random.default_rng(0).integers(2, size=len(answers)).astype(float)
    assert not learning_order(answers).frames({})["agreement"].shared.iloc[0]


def test_each_weeks_order_uses_only_the_answers_up_to_then():
    answers = simulate(40, 6, 100).answers
    late = answers.time > answers.time.quantile(0.6)
    changed = answers.assign(score=answers.score.mask(late, 1 - answers.score))
    first, second = (learning_order(each).frames({})["history"].query("period <= 4") for each in (answers, changed))
    assert len(first)
    pd.testing.assert_frame_equal(first, second)


def enablers(seed, students=200, **options):
    answers, truth = simulate_enabler(students, seed=seed, **options)
    found = find_enablers(gather(answers), np.zeros(students, int))
    return set(zip(found.enabler, found.skill, strict=True)), truth


def test_at_most_one_class_in_twenty_shows_an_enabler_that_it_lacks():
    assert sum(bool(enablers(seed, lift=0)[0]) for seed in range(60)) <= 3


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_enabler_is_found_in_a_large_class(seed):
    found, truth = enablers(seed, students=800)
    assert found
    assert found <= truth
