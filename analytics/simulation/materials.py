"""Simulated study materials, which weak students choose for themselves."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from analytics.simulation.classroom import TERM_START, Classroom

# Kind, title, the share of wrong answers that it puts right, and the share of a class that turns to it.
SHELF = (
    ("video", "Worked examples", 0.5, 0.4),
    ("reading", "Chapter summary", 0.0, 0.4),
    ("exercise", "Guided practice", 0.45, 0.35),
    ("reading", "Extra notes", 0.2, 0.015),
)
SELECTIONS = ("weak students", "after a bad run", "both", "at random")


@dataclass(frozen=True)
class Study:
    answers: pd.DataFrame  # tidy, with the materials' effects in them
    materials: pd.DataFrame  # material, kind, link, skill, and the true `effect` on its users' scores
    uses: pd.DataFrame  # student, material, time


def add_materials(classroom: Classroom, seed: int = 0) -> Study:
    """Materials for a simulated class: two that help, one that does nothing, and one that hardly anybody opens."""
    rng = np.random.default_rng(seed)
    answers, uses = classroom.answers.copy(), []
    materials: list[tuple[str, str, str, str, float]] = []
    # Skills that nothing builds on, so that the prerequisites planted in the class stay as they are.
    skills = classroom.skills.skill
    skills = skills[~skills.isin(classroom.prerequisites.before) & skills.isin(answers.skill.unique())]
    for skill, (kind, title, repair, uptake) in zip(skills, SHELF, strict=False):
        material = f"{title}: {skill}"
        rows = answers[answers.skill == skill].astype({"student": str})
        first = rows.groupby("student").head(3).groupby("student").agg(score=("score", "mean"), time=("time", "max"))
        users = first[rng.random(len(first)) < uptake * (1.5 - first.score)]
        time = users.time + pd.Timedelta(milliseconds=500)
        after = rows[rows.time > time.reindex(rows.student).array]
        answers.loc[after.index[rng.random(len(after)) < repair], "score"] = 1.0
        link = f"https://example.org/simulated/{len(materials) + 1}"
        materials.append((material, kind, link, skill, repair * (1 - after.score.mean())))
        uses += [(student, material, at) for student, at in time.items()]
    return Study(
        answers,
        pd.DataFrame(materials, columns=["material", "kind", "link", "skill", "effect"]),
        pd.DataFrame(uses, columns=["student", "material", "time"]),
    )


def self_selection(students: int, selection: str, lift: float, seed: int, transfer: float = 0.0) -> Study:
    """Three skills of 20 questions, worked in turn, and one material for skill A.

    It raises the logit of later answers by `lift` in A and by `transfer` in B. `selection` is one of SELECTIONS.
    """
    rng = np.random.default_rng(seed)
    skill = np.arange(60) % 3
    level = rng.normal(0, 0.9, (students, 1)) + rng.normal(0, 0.6, (students, 3))
    growth = rng.normal(0.04, 0.015, (students, 1)) * (np.arange(60) // 3)
    logit = level[:, skill] + growth + rng.normal(-0.3, 0.7, 60)
    luck = rng.random((students, 60))

    # After each of its 4th to 12th questions in A, a student may turn to the material.
    lately = pd.DataFrame(luck < expit(logit)).loc[:, skill == 0].T.rolling(3).mean().T.to_numpy()[:, 3:12]
    weakness, bad_run = -1.3 * level[:, [0]], 4 * (0.5 - lately)
    urge = dict(zip(SELECTIONS, (weakness, bad_run, 0.7 * (weakness + bad_run), 0 * weakness), strict=True))[selection]
    turns = rng.random(lately.shape) < expit(urge - 3.2)
    used_after = np.where(turns.any(1), 3 * (3 + turns.argmax(1)), np.inf)
    later = np.arange(60) > used_after[:, None]
    chance = expit(logit + later * np.array([lift, transfer, 0])[skill])
    next_ten = later & (np.arange(60) <= used_after[:, None] + 30) & (skill == 0)

    names, start = np.array([f"sim{number}" for number in range(students)]), pd.Timestamp(TERM_START, tz="UTC")
    answers = {
        "student": names.repeat(60),
        "question": np.tile([f"Q{number}" for number in range(60)], students),
        "skill": np.tile(np.array(["A", "B", "C"])[skill], students),
        "score": (luck < chance).ravel().astype(float),
        "time": (start + pd.to_timedelta(np.tile(np.arange(60), students), "h")).as_unit("us"),
        "sitting": "",
    }
    users, effect = turns.any(1), (chance - expit(logit))[next_ten].sum() / max(next_ten.sum(), 1)
    return Study(
        pd.DataFrame(answers),
        pd.DataFrame([{"material": "Video", "kind": "video", "link": "", "skill": "A", "effect": effect}]),
        pd.DataFrame(
            {
                "student": names[users],
                "material": "Video",
                "time": start + pd.to_timedelta(used_after[users] + 0.5, "h"),
            }
        ),
    )
