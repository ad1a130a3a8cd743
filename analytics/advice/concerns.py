"""Questions whose label or key looks wrong, and what an instructor can decide about a question."""

import numpy as np
import pandas as pd
from django.db import transaction

from analytics.methods.encoding import SEPARATOR
from analytics.models import Run
from analytics.models.reviews import Dismissal
from tutoring.access import Viewer
from tutoring.changes import data_changed
from tutoring.models import Question, Skill


def open_concerns(viewer: Viewer, run: Run | None) -> pd.DataFrame:
    """The run's flagged questions, less those that have been dismissed, left out or relabelled since."""
    if run is None:
        return pd.DataFrame(columns=["question"])
    flagged = run.table("flagged").sort_values(["key_error", "suspicion"], ascending=False)
    flagged["concern"] = np.where(flagged.key_error, Dismissal.Concern.KEY.value, Dismissal.Concern.LABEL.value)
    stored = viewer.course.questions.filter(name__in=flagged.question.tolist(), excluded=False)
    ids, dismissed = {}, set()
    labels: dict[str, set[str]] = {}
    for name, pk, skill, concern in stored.values_list("name", "pk", "skills__name", "dismissals__concern"):
        ids[name] = pk
        labels.setdefault(name, set()).add(skill or "")
        dismissed.add((name, concern))
    still_open = [
        labels.get(row.question) == set(row.skill.split(SEPARATOR)) and (row.question, row.concern) not in dismissed
        for row in flagged.itertuples()
    ]
    flagged = flagged.loc[np.array(still_open, bool)]
    return flagged.assign(pk=flagged.question.map(ids))


@transaction.atomic
def relabel(question: Question, skill: Skill) -> None:
    question.skills.set([skill])
    data_changed(question.course)


@transaction.atomic
def leave_out(question: Question, out: bool = True) -> None:
    Question.objects.filter(pk=question.pk).update(excluded=out)
    data_changed(question.course)
