"""Every analysis. The estimates come first; the others follow them on the slow queue, in this order."""

from analytics.advice import analyses as advice
from analytics.dialogs import analyses as dialogs
from analytics.estimates.accuracy import ACCURACY
from analytics.estimates.analysis import ESTIMATES
from analytics.estimates.history import HISTORY
from analytics.pathways import analyses as pathways

_ALL = [ESTIMATES, HISTORY, *dialogs.ANALYSES, *advice.ANALYSES, *pathways.ANALYSES, ACCURACY]
ANALYSES = {analysis.kind: analysis for analysis in _ALL}
