"""Every analysis. The estimates come first; the others follow them on the slow queue, in this order."""

from analytics.estimates.accuracy import ACCURACY
from analytics.estimates.analysis import ESTIMATES
from analytics.estimates.history import HISTORY
from analytics.runs.analysis import Analysis

_ALL: list[Analysis] = [
    ESTIMATES,
    HISTORY,
    ACCURACY,
]  # fmt: skip

ANALYSES = {analysis.kind: analysis for analysis in _ALL}
