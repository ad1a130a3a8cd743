"""Background jobs that survive killed workers and repeated messages."""

from tutoring.jobs.kinds import DATA_LANE, FAST, KINDS, SLOW, register
from tutoring.jobs.queue import enqueue, retry
from tutoring.jobs.worker import report

__all__ = ["DATA_LANE", "FAST", "KINDS", "SLOW", "enqueue", "register", "report", "retry"]
