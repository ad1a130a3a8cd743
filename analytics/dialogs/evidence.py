"""What a course's dialogs add to the inputs of its analyses."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from analytics.methods.dialogs.evidence import EVIDENCE, with_sessions
from analytics.methods.dialogs.replies import DEFAULT_MATCHER
from analytics.methods.dialogs.scores import Weights
from analytics.models import Run
from tutoring.models import Course, DialogSettings


def stored_settings(course: Course) -> DialogSettings:
    return DialogSettings.objects.filter(course=course).first() or DialogSettings(course=course)


def dialog_settings(course: Course) -> dict[str, Any]:
    """The part of the settings document that says how dialogs are scored."""
    stored = stored_settings(course)
    return {"dialogs": {"matcher": stored.matcher or DEFAULT_MATCHER, "weights": asdict(Weights(**stored.weights))}}


def with_dialogs(answers: pd.DataFrame, run: Run | None) -> pd.DataFrame:
    """The answers, followed by the sessions that a run of the analysis "dialogs" scored."""
    return with_sessions(answers, run.table("sessions", EVIDENCE)) if run and run.tables else answers
