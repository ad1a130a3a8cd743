"""The advice on the student and skill pages."""

import pandas as pd

from analytics.advice.materials import VERDICT, current_effects, title_column
from analytics.advice.questions import DIFFICULTY, INFORMATION, QUESTION, next_for, readable
from analytics.columns import Links
from analytics.methods.materials.effects import HELPFUL, expected_gains
from analytics.methods.questions.statistics import of_skill
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.materials.store import counted_uses
from tutoring.models import Skill
from tutoring.web.pages import Panel
from tutoring.web.tables import Column, Table

SHOWN = 5


def next_questions(viewer: Viewer, student: pd.Series) -> Panel:
    run, estimates = filled_run(viewer, "questions"), filled_run(viewer, "estimates")
    if run is None or estimates is None:
        return None
    rows = next_for(viewer, run, estimates, student.name, SHOWN)
    columns = [QUESTION, Links(viewer).skill_column(), DIFFICULTY]
    table = Table("next-questions", "Questions to ask next", readable(rows), columns, "They have met every question.")
    return "advice/_panel.html", {
        "table": table,
        "reading": "Those that would tell you most, of all they have not met.",
    }


def materials_to_offer(viewer: Viewer, student: pd.Series) -> Panel:
    """For the skills that the student has not mastered."""
    if not viewer.course.materials.exists() or (estimates := filled_run(viewer, "estimates")) is None:
        return None
    standing = estimates.table("estimates", ["skill", "estimate"], student=student.name)
    effects = current_effects(viewer, filled_run(viewer, "materials"))
    rows = expected_gains(effects, standing[standing.estimate.round(2) < viewer.course.mastered_from])
    used = list(counted_uses(viewer.course).filter(student=student.name).values_list("material", flat=True))
    columns = [
        title_column(viewer),
        Links(viewer).skill_column(),
        Column("gain", "Expected gain", "points", template="advice/_gain.html", also=("verdict", "estimate")),
        Column("used", "Used before", "flag"),
    ]
    empty = "No material is tagged with a skill that they have yet to master."
    table = Table("student-materials", "Materials to offer", rows.assign(used=rows.pk.isin(used)), columns, empty, 8)
    return "advice/_panel.html", {"table": table, "reading": "For skills not yet mastered, the largest gain first."}


def next_steps(viewer: Viewer, skill: Skill) -> Panel:
    effects = current_effects(viewer, filled_run(viewer, "materials"))
    rows = effects[(effects.skill == skill.name) & (effects.own | (effects.verdict == HELPFUL))]
    rows = rows.sort_values("low", ascending=False)
    columns = [title_column(viewer), Column("kind", "Kind"), VERDICT]
    table = Table("skill-materials", "Study materials", rows, columns, "No study material is tagged with it yet.", 10)
    return "advice/_skill_steps.html", {"table": table, "skill": skill}


def skill_questions(viewer: Viewer, skill: Skill) -> Panel:
    run = filled_run(viewer, "questions")
    if run is None:
        return None
    own = of_skill(run.table("questions", ["question", "skill", "difficulty", "information"]), skill.name)
    if own.empty:
        return None
    most = min(SHOWN, (len(own) + 1) // 2)
    others = readable(run.table("transfer", skill=skill.name).head(SHOWN), "question_skill")
    columns = [QUESTION, DIFFICULTY, INFORMATION]
    source = Links(viewer).skill_column("question_skill")
    tables = [
        Table("most-informative", "Most informative", own[:most], columns),
        Table("least-informative", "Least informative", own[most:][::-1][:SHOWN], columns, "There are no others."),
        Table(
            "from-other-skills", "Best from other skills", others, [QUESTION, source, INFORMATION], "There are none."
        ),
    ]
    return "advice/_skill_questions.html", {"tables": tables, "skill": skill}


STUDENT_PANELS = [materials_to_offer, next_questions]
SKILL_PANELS = [next_steps, skill_questions]
