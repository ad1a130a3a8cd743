"""What an analysis may draw on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from analytics.dialogs.evidence import dialog_settings, with_dialogs
from analytics.methods.estimators import DEFAULT_METHOD
from analytics.models import Run
from analytics.runs.store import latest_run
from tutoring.answers.load import answers_frame
from tutoring.dialogs.load import turns_frame
from tutoring.models import Course

SEED = 0


def course_settings(course: Course) -> dict[str, Any]:
    """All the settings that a result depends on. `estimate --settings` takes the same document."""
    names = ("smoothing", "developing_from", "mastered_from", "time_zone")
    chosen = {name: getattr(course, name) for name in names}
    return {"method": course.method or DEFAULT_METHOD} | chosen | dialog_settings(course)


@dataclass(frozen=True)
class Inputs:
    """A course's data, less the `withheld` students. Whoever reads other tables must leave those students out too."""

    course: Course
    withheld: frozenset[int] = frozenset()
    progress: Callable[[float, str], None] = lambda share, note: None
    seed: int = SEED
    # Runs to draw on in place of the last ones, by kind.
    chosen: dict[str, Run] = field(default_factory=dict)

    @cached_property
    def students(self) -> dict[str, bool]:
        """Whether each student has withdrawn, by their name in frames: the primary key, as text."""
        rows = self.course.students.order_by("pk").values_list("pk", "withdrawn")
        return {str(pk): withdrawn for pk, withdrawn in rows if pk not in self.withheld}

    @property
    def enrolled(self) -> list[str]:
        """The students who have not withdrawn."""
        return [student for student, withdrawn in self.students.items() if not withdrawn]

    @cached_property
    def answers(self) -> pd.DataFrame:
        """The tidy frame of answers to questions that are not left out."""
        return answers_frame(self.course, self.withheld)

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """All that the skill model learns from: the answers, and scored dialogs."""
        return with_dialogs(self.answers, self.run("dialogs"))

    @cached_property
    def turns(self) -> pd.DataFrame:
        """The turns of the tutoring dialogs."""
        return turns_frame(self.course, self.withheld)

    @cached_property
    def earlier(self) -> pd.DataFrame | None:
        """The answers of the courses that this one learns from."""
        frames = [answers_frame(course, self.withheld) for course in self.course.earlier.order_by("pk")]
        frames = [frame for frame in frames if len(frame)]
        return pd.concat(frames, ignore_index=True) if frames else None

    def run(self, kind: str) -> Run | None:
        """The last run of another analysis on the same students."""
        return self.chosen.get(kind) or latest_run(self.course, kind, self.withheld)
