"""What other features add to the student and skill pages.

A panel is a function of the viewer and a row of `viewer.people`, or of the viewer and a `Skill`. It returns a
template's name with its context, which the template gets as `panel`, or None when it has nothing to say.
"""

from collections.abc import Callable
from typing import Any

import pandas as pd

from tutoring.access import Viewer
from tutoring.models import Skill

Panel = tuple[str, dict[str, Any]] | None

STUDENT_PANELS: list[Callable[[Viewer, pd.Series], Panel]] = [
]  # fmt: skip

SKILL_PANELS: list[Callable[[Viewer, Skill], Panel]] = [
]  # fmt: skip
