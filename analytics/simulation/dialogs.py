"""Simulated tutoring dialogs and tests for a simulated class. Stronger students reply better and need less help."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.simulation.classroom import TERM_START, Classroom
from analytics.simulation.scripts import EVASIONS, SCRIPTS, Script, drill
from tutoring.formats.turns import COLUMNS

TEST_QUESTIONS = 4


@dataclass(frozen=True)
class Dialogs:
    turns: pd.DataFrame  # as `read_turns` gives them
    tests: pd.DataFrame  # as `read_pre_post` gives them


def simulate_dialogs(classroom: Classroom, skills: int = 6, seed: int = 0) -> Dialogs:
    """Dialogs on some of the class's skills, with a test before and after. A few students rush or miss a test."""
    rng = np.random.default_rng(seed)
    names = sorted(classroom.skills.skill, key=lambda name: name not in SCRIPTS)[:skills]
    levels = classroom.levels[classroom.levels.skill.isin(names)]
    rows: list[dict[str, object]] = []
    for student, skill, level in levels[["student", "skill", "level"]].itertuples(index=False):
        count = rng.choice(4, p=[0.25, 0.4, 0.25, 0.1])
        for number, day in enumerate(np.sort(rng.choice(50, count, replace=False))):
            script = SCRIPTS[skill] if skill in SCRIPTS and number != 1 else drill(skill, rng)
            start = pd.Timestamp(TERM_START, tz="UTC") + pd.Timedelta(days=day + 2 * (day // 5), hours=15)
            phase = "Lesson" if number < 2 else "Review"
            common = {"session": f"{skill}, talk {number + 1}", "student": student, "skill": skill, "phase": phase}
            for place, turn in enumerate(_talk(script, level * (0.8 + 0.2 * day / 50), rng)):
                rows.append(common | turn | {"question": script.name, "time": start + pd.Timedelta(seconds=40 * place)})
    turns = pd.DataFrame(rows, columns=list(COLUMNS)).fillna({"kind": "", "expected": ""})
    types = {"time": "datetime64[us, UTC]", "match": float, "grade": float, "kind": "str", "expected": "str"}
    return Dialogs(turns.astype(types), _tests(levels, rng))


def _talk(script: Script, level: float, rng: np.random.Generator) -> list[dict[str, str]]:
    turns = [{"speaker": "Tutor", "kind": "question", "text": script.question, "expected": "~~".join(script.expected)}]
    for helped, (kind, text) in enumerate([("hint", script.hint), ("prompt", script.prompt), ("", "")]):
        if rng.random() < level + 0.1 * helped:
            turns.append({"speaker": "student", "text": str(rng.choice(script.right))})
            return [*turns, {"speaker": "Tutor", "kind": "feedback", "text": "Yes, that is it."}]
        chances = [level, 0.7 * (1 - level), 0.3 * (1 - level)]
        poor = (script.partly, script.wrong, (*EVASIONS, script.question))[rng.choice(3, p=chances)]
        turns.append({"speaker": "student", "text": str(rng.choice(poor))})
        if helped == 0 and rng.random() < 0.3:
            peer = f"I thought this: {rng.choice(script.wrong)}. Do you agree?"
            turns.append({"speaker": "Computer student", "kind": "question", "text": peer})
            turns.append({"speaker": "student", "kind": "closed", "text": "no" if rng.random() < level else "yes"})
        if kind:
            turns.append({"speaker": "Tutor", "kind": kind, "text": text})
    return [*turns, {"speaker": "Tutor", "kind": "summary", "text": script.expected[0]}]


def _tests(levels: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    student, students = pd.factorize(levels.student)
    tests = []
    for test, chance in (("pre", 0.15 + 0.4 * levels.level), ("post", levels.level)):
        rushed, absent = rng.random((2, len(students)))[:, student] < 0.03
        right = rng.binomial(TEST_QUESTIONS, np.where(rushed, 0.25, chance))
        seconds = (np.where(rushed, 2.5, 35) * rng.lognormal(0, 0.25, len(levels))).round(1)
        tests.append(
            levels[["student", "skill"]].assign(test=test, score=right / TEST_QUESTIONS, seconds=seconds)[~absent]
        )
    return pd.concat(tests, ignore_index=True)
