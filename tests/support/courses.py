"""Making courses, and running their jobs in the test's own process."""

import io
from functools import cache

import pandas as pd
from django.test import Client

from analytics.demo import import_class as fill  # noqa: F401
from analytics.simulation.classroom import simulate
from tutoring.jobs import worker
from tutoring.models import Course, Job, Role, User

ROLES = {"admin": Role.ADMIN, "instructor": Role.INSTRUCTOR, "researcher": Role.RESEARCHER, "outsider": Role.INSTRUCTOR}


def account(name):
    return User.objects.get_or_create(username=name, defaults={"role": ROLES[name]})[0]


def signed_in(name):
    client = Client()
    client.force_login(account(name))
    return client


def new_course(name="Algebra", **settings):
    course = Course.objects.create(name=name, **settings)
    for role in ("instructor", "researcher"):
        course.memberships.create(user=account(role), role=role)
    return course


@cache
def small_class():
    return simulate(students=25, skills=8, answers_per_student=40, seed=1)


def run_jobs(*kinds, may_fail=False):
    """Run the waiting jobs, and those that they queue. With `kinds`, only those kinds run."""
    waiting = Job.objects.filter(state=Job.State.QUEUED, **({"kind__in": kinds} if kinds else {})).order_by("pk")
    while job := _claim_one(waiting, kinds):
        worker.run(job)
        failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED).first()
        assert may_fail or not failed, f"{failed.kind}: {failed.error}"


def _claim_one(waiting, kinds):
    if kinds and "estimates" not in kinds:
        # Estimates that wait in the same lane would hold the others up, so they go to the back.
        for job in Job.objects.filter(state=Job.State.QUEUED, kind="estimates"):
            job.delete()
            job.save()
    return next(filter(None, (worker.claim(each.pk) for each in waiting.all())), None)


def body(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def download(client, url, table, **query):
    """A page's table, as its Download link gives it."""
    response = client.get(url, {"download": table, **query})
    assert response.status_code == 200
    return pd.read_csv(io.BytesIO(body(response)), dtype={"student": str, "skill": str})
