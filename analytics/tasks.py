"""This app's kinds of job."""

from functools import partial

from analytics.analyses import ANALYSES
from analytics.runs.execute import execute
from tutoring import jobs
from tutoring.models import Job

FOLLOWING = [analysis for analysis in ANALYSES.values() if analysis.kind != "estimates"]


def retrain(job: Job) -> None:
    execute(ANALYSES["estimates"], job)
    for analysis in FOLLOWING:
        jobs.enqueue(analysis.kind, job.course)


jobs.register("estimates", "Estimates", retrain, jobs.FAST, jobs.DATA_LANE)
for each in FOLLOWING:
    jobs.register(each.kind, each.title, partial(execute, each))
