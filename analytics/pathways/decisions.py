"""Instructors' decisions about edges, and the graph that results."""

import pandas as pd
from django.core.exceptions import ValidationError
from django.db import transaction

from analytics.methods.prerequisites.graph import Decisions, Reach, decided_graph
from analytics.models import Run
from analytics.models.edges import EdgeDecision
from tutoring import audit, jobs
from tutoring.access import Viewer
from tutoring.memo import memo
from tutoring.models import Course, Skill

KIND = "pathways"


def decisions_of(course: Course) -> Decisions:
    rows = EdgeDecision.objects.filter(course=course).order_by("pk")
    return tuple(rows.values_list("before__name", "after__name", "accepted"))


def current_graph(viewer: Viewer, run: Run) -> pd.DataFrame:
    """The run's edges under the decisions as they stand now, so that a decision shows at once."""
    return _graph(run, decisions_of(viewer.course))


@memo
def _graph(run: Run, decisions: Decisions) -> pd.DataFrame:
    return decided_graph(run.table("edges"), run.table("enablers"), decisions)


@transaction.atomic
def decide(viewer: Viewer, before: Skill, after: Skill, accepted: bool | None) -> None:
    """Accept or reject "`after` needs `before`" or, with None, leave it to the data again."""
    # Locked, or two instructors could each add half of a cycle.
    course = Course.objects.select_for_update().get(pk=viewer.course.pk)
    decisions = EdgeDecision.objects.filter(course=course)
    if before == after:
        raise ValidationError("Choose two different skills.")
    if accepted and not Reach(decisions.filter(accepted=True).values_list("before", "after")).add(before.pk, after.pk):
        raise ValidationError(
            f"That would make a circle: the links set by instructors already say that {before} needs {after}, "
            "directly or through other skills. Remove one of those first."
        )
    if accepted is None:
        decisions.filter(before=before, after=after).delete()
    else:
        decisions.update_or_create(course=course, before=before, after=after, defaults={"accepted": accepted})
    verb = {True: "accepted", False: "rejected", None: "reset"}[accepted]
    audit.record(viewer.user, f"prerequisite {verb}", course, f"{after} needs {before}")
    # For the API and the research bundle, which read runs alone.
    jobs.enqueue(KIND, course, viewer.user)
