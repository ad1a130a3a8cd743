import pandas as pd
import pytest

from analytics.methods.materials.effects import HARMFUL, HELPFUL, TOO_LITTLE, expected_gains, material_effects
from analytics.simulation.classroom import DEMO, simulate
from analytics.simulation.materials import SELECTIONS, add_materials, self_selection

RUNS = 30


def effects_of(study, **changes):
    frames = {"answers": study.answers, "uses": study.uses, "tags": study.materials} | changes
    return material_effects(**frames).set_index("skill")


@pytest.mark.parametrize("selection", SELECTIONS[:2])
def test_a_useless_material_gets_a_verdict_in_at_most_a_tenth_of_runs(selection):
    verdicts = [effects_of(self_selection(120, selection, 0, seed)).verdict for seed in range(RUNS)]
    assert sum(verdict.isin([HELPFUL, HARMFUL]).any() for verdict in verdicts) <= 0.1 * RUNS
    assert all(verdict["A"] != TOO_LITTLE for verdict in verdicts)


@pytest.mark.parametrize("selection", SELECTIONS[:2])
def test_a_planted_effect_lies_in_its_interval(selection):
    covered = 0
    for seed in range(RUNS):
        study = self_selection(120, selection, 0.8, seed)
        found = effects_of(study).loc["A"]
        covered += found.low <= study.materials.effect[0] <= found.high
    assert covered >= 0.85 * RUNS


def test_an_effect_on_another_skill_is_found():
    found = effects_of(self_selection(600, "both", 1, 0, transfer=1))
    assert found.verdict.to_dict() == {"A": HELPFUL, "B": HELPFUL, "C": "unclear"}
    assert list(found.own) == [True, False, False]


def test_a_material_takes_no_credit_for_one_that_is_used_with_it():
    study = self_selection(800, "at random", 1.2, 0)
    along = study.uses[::2].assign(material="Leaflet", time=lambda uses: uses.time + pd.Timedelta(minutes=1))
    alone = along.assign(student=sorted(set(study.answers.student) - set(study.uses.student))[: len(along)])
    tags = pd.DataFrame({"material": ["Video", "Leaflet"], "skill": "A"})
    found = material_effects(study.answers, pd.concat([study.uses, along, alone]), tags).query("own")
    assert dict(zip(found.material, found.verdict, strict=True)) == {"Video": HELPFUL, "Leaflet": "unclear"}


def test_no_claim_without_enough_to_compare():
    study = self_selection(100, "both", 1, 0)
    everyone = pd.DataFrame(
        {"student": study.answers.student.unique(), "material": "Video", "time": study.uses.time[0]}
    )
    timeless = study.answers.assign(time=study.answers.time.where(study.answers.score > 1))
    for changes in ({"uses": study.uses[:3]}, {"uses": study.uses[:0]}, {"uses": everyone}, {"answers": timeless}):
        found = effects_of(study, **changes)
        assert found.verdict.to_dict() == {"A": TOO_LITTLE}
        assert found.effect.isna().all()


def test_the_order_of_rows_changes_nothing():
    study = self_selection(60, "both", 1, 0)
    shuffled = study.answers.sample(frac=1, random_state=0, ignore_index=True)
    pd.testing.assert_frame_equal(effects_of(study), effects_of(study, answers=shuffled))


def test_gains_rank_materials_and_shrink_with_the_room_left():
    rows = [
        ("unknown", True, TOO_LITTLE, None, None, None),
        ("lucky", True, "unclear", 0.25, -0.2, 0.7),
        ("proven", True, HELPFUL, 0.2, 0.15, 0.25),
        ("bad", True, HARMFUL, -0.2, -0.3, -0.1),
        ("stranger", False, "unclear", 0.1, -0.1, 0.3),
    ]
    effects = pd.DataFrame(rows, columns=["material", "own", "verdict", "effect", "low", "high"])
    weak, strong = (
        expected_gains(effects.assign(skill="A", without=0.5), pd.DataFrame({"skill": ["A"], "estimate": [estimate]}))
        for estimate in (0.4, 0.95)
    )
    assert list(weak.material) == ["proven", "lucky", "unknown"]
    assert pd.isna(weak.gain[2])
    assert strong.gain[0] < 0.05 < weak.gain[0]


def test_the_demo_has_a_material_of_each_verdict():
    study = add_materials(simulate(**DEMO))
    found = effects_of(study).query("own").verdict[study.materials.skill]
    assert list(found) == [HELPFUL, "unclear", HELPFUL, TOO_LITTLE]
