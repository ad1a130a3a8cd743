"""Every analysis. The estimates come first; the others follow them on the slow queue, in this order."""

from analytics.estimates.accuracy import ACCURACY
from analytics.estimates.analysis import ESTIMATES
from analytics.estimates.history import HISTORY
from analytics.runs.analysis import Analysis
from tutoring.features import present

_FEATURES = present("analytics.dialogs.analyses", "analytics.advice.analyses", "analytics.pathways.analyses")
_ALL: list[Analysis] = [
    ESTIMATES,
    HISTORY,
    *(analysis for module in _FEATURES for analysis in module.ANALYSES),
    ACCURACY,
]

ANALYSES = {analysis.kind: analysis for analysis in _ALL}
