"""The kinds of job. Each app registers its own in its `tasks` module."""

from collections.abc import Callable
from dataclasses import dataclass

from tutoring.models import Job

# Imports and estimates have a queue of their own, so that no slow analysis or report holds them up.
FAST, SLOW = "fast", "slow"
# Imports, undoing, erasure and estimates share a lane, so each sees the others' work whole.
DATA_LANE = "data"


@dataclass(frozen=True)
class Kind:
    title: str
    work: Callable[[Job], None]
    queue: str
    lane: str


KINDS: dict[str, Kind] = {}


def register(name: str, title: str, work: Callable[[Job], None], queue: str = SLOW, lane: str = "") -> None:
    """`work` must be safe to run again after being killed at any point."""
    KINDS[name] = Kind(title, work, queue, lane or name)
