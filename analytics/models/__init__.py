"""What Kenmap computed, and what instructors decided about it."""

from analytics.models.edges import EdgeDecision
from analytics.models.reports import Report
from analytics.models.reviews import Dismissal
from analytics.models.runs import Run

__all__ = ["Dismissal", "EdgeDecision", "Report", "Run"]
