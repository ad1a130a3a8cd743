"""Making courses, and running their jobs in the test's own process."""

import io
from functools import cache

import pandas as pd
from django.test import Client

from analytics.simulation.classroom import simulate
from tutoring.changes import data_changed
from tutoring.jobs import worker
from tutoring.models import Answer, Course, Job, Question, Role, Skill, Student, Upload, User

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


def fill(course, classroom):
    """Store a simulated class. Its estimates are queued, not run."""
    sections = {name: course.sections.create(name=name) for name in classroom.roster.section.unique()}
    students = {
        row.student: Student.objects.create(
            course=course, code=row.student, name=row.name, section=sections[row.section]
        )
        for row in classroom.roster.itertuples()
    }
    skills = {
        row.skill: Skill.objects.create(course=course, name=row.skill, unit=row.unit)
        for row in classroom.skills.itertuples()
    }
    questions = {}
    for row in classroom.questions.itertuples():
        questions[row.question] = Question.objects.create(course=course, name=row.question)
        questions[row.question].skills.set(skills[name] for name in row.skill.split("~~"))
    upload = course.uploads.create(state=Upload.State.DONE)
    Answer.objects.bulk_create(
        Answer(
            upload=upload,
            student=students[row.student],
            question=questions[row.question],
            score=row.score,
            time=row.time.value // 1000,
        )
        for row in classroom.answers.itertuples()
    )
    data_changed(course)


def run_jobs(*kinds, may_fail=False):
    """Run the waiting jobs, and those that they queue. With `kinds`, only those kinds run."""
    waiting = Job.objects.filter(state=Job.State.QUEUED, **({"kind__in": kinds} if kinds else {})).order_by("pk")
    while job := next(filter(None, (worker.claim(each.pk) for each in waiting.all())), None):
        worker.run(job)
        failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED).first()
        assert may_fail or not failed, f"{failed.kind}: {failed.error}"


def body(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def download(client, url, table, **query):
    """A page's table, as its Download link gives it."""
    response = client.get(url, {"download": table, **query})
    assert response.status_code == 200
    return pd.read_csv(io.BytesIO(body(response)), dtype={"student": str, "skill": str})
