"""The analysis behind the class order, the pathways and the prerequisites."""

import pandas as pd

from analytics.bands import MASTERED, band_codes
from analytics.methods.encoding import UNTAGGED
from analytics.methods.learning_order import learning_order
from analytics.methods.prerequisites.edges import testable_pairs
from analytics.methods.prerequisites.graph import decided_graph, prerequisites_of
from analytics.methods.prerequisites.readiness import readiness
from analytics.pathways.decisions import KIND, decisions_of
from analytics.pathways.published import PUBLISHED
from analytics.runs.analysis import Analysis, Result
from analytics.runs.inputs import Inputs
from tutoring.formats.errors import InputError
from tutoring.models import Course

ESTIMATE = ["student", "skill", "estimate", "low", "high"]


def compute(inputs: Inputs) -> Result:
    course = inputs.course
    inputs.progress(0.05, "Reading the answers")
    answers, estimates = inputs.evidence, inputs.run("estimates")
    kept = answers.student.isin(inputs.enrolled) & (answers.skill != UNTAGGED)
    if not kept.any() or not estimates or not estimates.tables:
        return Result()
    try:
        found = learning_order(
            answers if kept.all() else answers[kept],
            course.time_zone,
            inputs.seed,
            lambda share: inputs.progress(0.1 + 0.6 * share, "Looking for the order of learning"),
        )
    except InputError as error:
        return Result(summary={"why": str(error)})
    if len(found.evidence.skills) < 2:
        return Result(summary={"why": "An order needs answers in at least two skills, and the class has only one."})
    inputs.progress(0.7, "Ordering each section and week")
    sections = course.students.exclude(section=None).values_list("pk", "section__name")
    tables = found.frames({str(pk): name for pk, name in sections})
    tables["prerequisites"] = decided_graph(found.edges, found.enablers, decisions_of(course))
    cells = unmastered(course, estimates.table("estimates", ESTIMATE), tables["prerequisites"])
    tables["ready"] = cells.loc[cells.missing == 0, ["student", "skill", "estimate", "prerequisites"]]
    summary = {
        "students": len(found.evidence.students),
        "skills": len(found.evidence.skills),
        "periods": len(found.evidence.periods),
        "shared": tables["agreement"].shared.iloc[0],
        "pathways": len(found.pathways.orders),
        "pairs_tested": testable_pairs(found.evidence).sum() // 2,
    }
    return Result(tables, summary)


def unmastered(course: Course, estimates: pd.DataFrame, graph: pd.DataFrame) -> pd.DataFrame:
    """The estimates outside the band "Mastered", each with its count of `prerequisites` and of `missing` ones."""
    mastered = band_codes(course, estimates.estimate, estimates.low, estimates.high) == MASTERED
    return readiness(estimates.assign(mastered=mastered), prerequisites_of(graph))


ANALYSES = [Analysis(KIND, "Order of learning", compute, PUBLISHED)]
