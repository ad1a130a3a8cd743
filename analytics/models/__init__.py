"""What Kenmap computed, and what instructors decided about it."""

from analytics.models.runs import Run
from tutoring.features import present

__all__ = [
    "Run",
]

present("analytics.models.reviews", "analytics.models.edges", "analytics.models.reports")
