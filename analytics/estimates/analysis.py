"""The estimates: every student's level in every skill, with reasons and summaries."""

import numpy as np
import pandas as pd

from analytics.bands import BANDS, HELP, MASTERED, band_codes
from analytics.methods import plan
from analytics.methods.estimators import Estimator, fit
from analytics.runs.analysis import Analysis, Published, Result
from analytics.runs.inputs import Inputs, course_settings

CELL = ["student", "skill", "estimate", "low", "high", "answers"]


def fitted(inputs: Inputs, evidence: pd.DataFrame) -> Estimator:
    return fit(evidence, course_settings(inputs.course)["method"], pool_with=inputs.earlier)


def own_skills(inputs: Inputs, frame: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """Drop the rows about skills that only an earlier course has."""
    names = list(inputs.course.skills.values_list("name", flat=True))
    kept = np.logical_and.reduce([frame[column].isin(names) for column in columns])
    return frame if kept.all() else frame[kept]


def compute(inputs: Inputs) -> Result:
    inputs.progress(0.05, "Reading the answers")
    evidence = inputs.evidence
    if evidence.empty and inputs.earlier is None:
        return Result()
    if not inputs.students:
        return Result(summary={"why": "The course has no students yet. Upload a roster or some answers."})
    inputs.progress(0.25, "Learning how the skills relate")
    model = fitted(inputs, evidence)
    inputs.progress(0.7, "Estimating each student's skills")
    cells = own_skills(inputs, model.estimate(evidence, inputs.students, explain=True), "skill")
    summary = {"untagged": inputs.answers.question[inputs.answers.skill == ""].nunique()}
    if cells.empty:
        why = "The course has answers, but none of their questions is tagged with a skill."
        return Result(summary=summary | {"why": why})
    bands = band_codes(inputs.course, cells.estimate, cells.low, cells.high)
    marked = cells[CELL].assign(measured=cells.answers > 0, **{band.key: bands == n for n, band in enumerate(BANDS)})
    enrolled = marked[marked.student.isin(inputs.enrolled)]
    tables = {
        "estimates": cells,
        # The same cells for pages about one skill. Parquet skips groups by plain text, but not by categories.
        "by_skill": cells[CELL].astype({"skill": str}),
        "students": _students(marked),
        "skills": _skills(enrolled),
        "skill_needs": plan.skill_needs(enrolled),
        "student_needs": plan.student_needs(marked),
        "transfer": own_skills(inputs, model.transfer(), "source", "target"),
    }
    summary |= {"answers": len(evidence), "cells": len(cells), "predicted": (cells.answers == 0).sum()}
    return Result(tables, summary, {"estimates": "student", "by_skill": "skill"})


def _students(cells: pd.DataFrame) -> pd.DataFrame:
    groups = cells.groupby("student", observed=True)
    table = groups[[BANDS[HELP].key, BANDS[MASTERED].key, "measured", "answers"]].sum()
    weakest = cells.skill[groups.estimate.idxmin()].astype(str).to_numpy()
    return table.assign(average=groups.estimate.mean(), weakest=weakest).reset_index()


def _skills(cells: pd.DataFrame) -> pd.DataFrame:
    groups = cells.groupby("skill", observed=True)
    table = groups[[*(band.key for band in BANDS), "measured", "answers"]].sum()
    spread = {"lower": groups.estimate.quantile(0.25), "upper": groups.estimate.quantile(0.75)}
    return (
        table.assign(average=groups.estimate.mean(), students=groups.size(), **spread)
        .reset_index()
        .astype({"skill": str})
    )


STUDENT = "The student's ID or, for researchers, their pseudonym"
CELL_MEANINGS = {
    "student": STUDENT,
    "skill": "The skill",
    "estimate": "The score, from 0 to 1, that the student would get on average on this skill's questions",
    "low": "The lower end of the 90% interval",
    "high": "The upper end of the 90% interval",
    "answers": "The student's own answers and dialogs in this skill; with 0, the estimate is a prediction",
}

ESTIMATES = Analysis(
    "estimates",
    "Estimates",
    compute,
    {
        "estimates": Published(
            "Each student's level in each skill. The five parts add up to the estimate.",
            CELL_MEANINGS
            | {
                "typical": "Part: the starting point, which is a typical student's level",
                "own": "Part: the student's own answers and practice in this skill",
                "dialogs": "Part: the student's dialogs in this skill",
                "overall": "Part: the student's overall performance",
                "related": "Part: the student's results in related skills",
            },
        ),
        "skills": Published(
            "The class in each skill, without withdrawn students.",
            {"skill": "The skill", "average": "The mean estimate", "students": "Students in the class"}
            | {band.key: f"Students in the band “{band.title}”" for band in BANDS}
            | {"measured": "Students with answers in the skill", "answers": "Their answers"},
        ),
        "transfer": Published(
            "Which skills predict which.",
            {
                "source": "The skill that is known",
                "target": "The skill that it predicts",
                "weight": "How far a level in the source carries over to the target",
            },
        ),
    },
    copies=("by_skill",),
)
