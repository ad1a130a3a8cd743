"""Results as they leave Kenmap, through the API or a bundle."""

from typing import Any

import pandas as pd

from analytics.analyses import ANALYSES
from analytics.models import Run
from tutoring.access import Viewer
from tutoring.people import primary_keys


def published_columns(viewer: Viewer, kind: str, name: str) -> dict[str, str]:
    table = ANALYSES[kind].published[name]
    return {key: meaning for key, meaning in table.columns.items() if viewer.teaches or key not in table.private}


def published_table(viewer: Viewer, run: Run, name: str, /, **equal: Any) -> pd.DataFrame:
    """The documented columns only. `student` is the student's ID, or their pseudonym for a researcher."""
    frame = run.table(name, list(published_columns(viewer, run.kind, name)), **equal)
    if "section" in frame:
        frame = frame[frame.section.isin({"", *viewer.people.section})]
    return with_codes(viewer, frame) if "student" in frame else frame


def with_codes(viewer: Viewer, frame: pd.DataFrame) -> pd.DataFrame:
    """Swap the primary keys in `student`, as numbers or as text, for IDs or pseudonyms."""
    frame = viewer.label(frame.assign(student=primary_keys(frame.student))).drop(columns="handle")
    return frame.assign(student=frame.student.cat.rename_categories(viewer.people.code.array))
