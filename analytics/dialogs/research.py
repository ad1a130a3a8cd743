"""The analysis that relates a course's dialogs to its post-tests."""

from analytics.dialogs.evidence import stored_settings
from analytics.dialogs.scoring import NO_DIALOGS
from analytics.methods.dialogs.evidence import scoring_of
from analytics.methods.dialogs.research import Exclusions, analyse
from analytics.runs.analysis import Result
from analytics.runs.inputs import Inputs
from tutoring.dialogs.load import pre_post_frame
from tutoring.models import Course, Skill


def exclusions_of(course: Course) -> Exclusions:
    """Skills are stored by primary key, so that the choice outlives a renaming."""
    stored = stored_settings(course).exclusions
    skills = Skill.objects.filter(course=course, pk__in=stored.get("skills", [])).values_list("name", flat=True)
    return Exclusions(**stored | {"skills": sorted(skills)})


def research(inputs: Inputs) -> Result:
    scored = inputs.run("dialogs")
    if scored is None or not scored.tables:
        return Result(summary={"why": f"{NO_DIALOGS} This page compares their scores with post-tests."})
    tests = pre_post_frame(inputs.course, inputs.withheld)
    if not (tests.test == "post").any():
        return Result(summary={"why": "This page compares dialog scores with post-tests, and the course has none yet."})
    inputs.progress(0.2, "Comparing dialogs with tests")
    sessions, exclusions = scored.table("sessions").astype({"student": "str"}), exclusions_of(inputs.course)
    tables = analyse(sessions, tests, exclusions, inputs.course.smoothing, scoring_of(scored.summary)[1])
    summary = {"exclusions": vars(exclusions), "phases": sorted(set(sessions.phase) - {""})}
    return Result(tables, summary | {"rate": inputs.course.smoothing})
