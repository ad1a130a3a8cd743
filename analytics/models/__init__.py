"""What Kenmap computed, and what instructors decided about it."""

from analytics.models.runs import Run

__all__ = [
    "Run",
]
