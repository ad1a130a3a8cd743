"""The jobs that erase."""

from analytics.privacy.erasure import discard_results, erase
from tutoring import jobs

jobs.register("erase", "Erasing a student", erase, jobs.FAST, jobs.DATA_LANE)
jobs.register("discard-results", "Forgetting a deleted course", discard_results, jobs.FAST, jobs.DATA_LANE)
