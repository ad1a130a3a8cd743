"""The commands that analyse files."""

import json

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from analytics.methods.estimators import METHODS
from analytics.simulation.dialogs import simulate_dialogs
from tests.support.courses import small_class
from tutoring.formats.export import csv_bytes


@pytest.fixture
def run(tmp_path):
    """Frames go in as files."""

    def call(command, *arguments, read=pd.read_csv):
        words = list(arguments)
        for place, word in enumerate(words):
            if isinstance(word, pd.DataFrame):
                words[place] = tmp_path / f"{place}.csv"
                words[place].write_bytes(csv_bytes(word))
        call_command(command, *map(str, words), "--out", str(tmp_path / "out"))
        return read(tmp_path / "out")

    return call


def as_json(path):
    return json.loads(path.read_text())


@pytest.mark.parametrize("method", METHODS)
def test_estimate_and_replay_cover_every_cell_and_row(run, method):
    answers = small_class().answers
    assert run("estimate", answers, "--method", method)[["estimate", "low", "high"]].count().tolist() == [200] * 3
    strange = answers.assign(skill="Never seen", question="New")[:30]
    replay = run("replay", strange, "--learn-from", answers, "--method", method)
    assert replay.score.tolist() == strange.score.tolist()
    assert replay[["estimate", "predicted"]].notna().all(axis=None)


def test_evaluate_compares_every_method(run):
    assert set(run("evaluate", small_class().answers).method) >= set(METHODS)
    with pytest.raises(CommandError, match="at least 5 students"):
        run("evaluate", small_class().answers[:40])


def test_consensus_ignores_predicted_cells(run):
    rows = [(student, *cell) for student in "abc" for cell in (("x", 0.2, 1), ("y", 0.9, 1))]
    rows += [(student, *cell) for student in "defg" for cell in (("x", 0.9, 0), ("y", 0.2, 1))]
    found = run("consensus", pd.DataFrame(rows, columns=["student", "skill", "estimate", "answers"]), read=as_json)
    assert (found["order"], found["disagreements"], found["proved"]) == (["y", "x"], 0, True)


def test_pathways_and_questions_account_for_everything(run):
    answers = small_class().answers
    found = run("pathways", answers, read=as_json)
    assert sorted(student for way in found["pathways"] for student in way["students"]) == sorted(set(answers.student))
    questions = run("questions", answers)
    assert sorted(questions.question) == sorted(set(answers.question))
    assert questions.suspicion.notna().all()


def test_dialogs_are_scored_and_weighed(run):
    turns = simulate_dialogs(small_class()).turns
    sessions = run("score_dialogs", turns)
    assert sessions.score.between(0, 1).all()
    assert not run("score_dialogs", turns, "--by", "skill").duplicated(["student", "skill"]).any()
    weights = run("importance", sessions[["match", "hints", "score"]], "--outcome", "score")
    assert weights.predictor.tolist() == ["match", "hints"]
    assert weights.lmg.sum() == pytest.approx(weights.pratt.sum())
    assert len(run("estimate", "--turns", turns)) == turns.student.nunique() * turns.skill.nunique()
