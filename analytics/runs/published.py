"""Results as they leave Kenmap, through the API or a bundle."""

from typing import Any

import pandas as pd

from analytics.analyses import ANALYSES
from analytics.models import Run
from tutoring.access import Viewer


def published_columns(viewer: Viewer, kind: str, name: str) -> dict[str, str]:
    table = ANALYSES[kind].published[name]
    return {key: meaning for key, meaning in table.columns.items() if viewer.teaches or key not in table.private}


def published_table(viewer: Viewer, run: Run, name: str, /, **equal: Any) -> pd.DataFrame:
    """The documented columns only. `student` is the student's ID, or their pseudonym for a researcher."""
    frame = run.table(name, list(published_columns(viewer, run.kind, name)), **equal)
    if "student" not in frame:
        return frame
    frame = viewer.label(frame).drop(columns="handle")
    return frame.assign(student=frame.student.cat.rename_categories(viewer.people.code.array))
