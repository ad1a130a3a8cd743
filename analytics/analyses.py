"""Every analysis. The estimates come first; the others follow them on the slow queue, in this order."""

from analytics.runs.analysis import Analysis

_ALL: list[Analysis] = [
]  # fmt: skip

ANALYSES = {analysis.kind: analysis for analysis in _ALL}
