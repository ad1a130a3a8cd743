"""The job that merges."""

from tutoring import jobs
from tutoring.tagging.merging import merge

jobs.register("merge", "Merging", merge, jobs.FAST, jobs.DATA_LANE)
