"""This app's kinds of job."""

from functools import partial

import analytics.privacy.tasks
import analytics.reports.tasks  # noqa: F401  Each registers its own.
from analytics.analyses import ANALYSES
from analytics.runs.execute import execute
from tutoring import jobs
from tutoring.models import Job

# Scored dialogs are evidence for the estimates, so the two are one job.
FIRST = ("dialogs", "estimates")
FOLLOWING = [analysis for analysis in ANALYSES.values() if analysis.kind not in FIRST]


def retrain(job: Job) -> None:
    for kind in FIRST:
        execute(ANALYSES[kind], job)
    for analysis in FOLLOWING:
        jobs.enqueue(analysis.kind, job.course)


jobs.register("estimates", "Estimates", retrain, jobs.FAST, jobs.DATA_LANE)
for each in FOLLOWING:
    jobs.register(each.kind, each.title, partial(execute, each))
