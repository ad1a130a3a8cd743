"""What other features add to the student and skill pages.

A panel is a function of the viewer and a row of `viewer.people`, or of the viewer and a `Skill`. It returns a
template's name with its context, which the template gets as `panel`, or None when it has nothing to say.
"""

from collections.abc import Callable

import pandas as pd

from analytics.advice import panels as advice
from analytics.dialogs import panels as dialogs
from analytics.pathways import panels as pathways
from tutoring.access import Viewer
from tutoring.models import Skill
from tutoring.web.pages import Panel

_FEATURES = (pathways, advice, dialogs)

STUDENT_PANELS: list[Callable[[Viewer, pd.Series], Panel]] = [
    panel for module in _FEATURES for panel in module.STUDENT_PANELS
]
SKILL_PANELS: list[Callable[[Viewer, Skill], Panel]] = [panel for module in _FEATURES for panel in module.SKILL_PANELS]
