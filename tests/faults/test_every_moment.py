"""An import and an undo are cut short after each of their commits in turn, and must still end as if left alone."""

from itertools import count

import pytest
from django.db import connection

from tests.support.courses import new_course
from tutoring.answers.load import counted
from tutoring.jobs import worker
from tutoring.jobs.recovery import recover_abandoned
from tutoring.uploads.importing import import_file, queue_file
from tutoring.uploads.undoing import queue_undo

HEADER = "student,name,question,skill,score,time\n"
FIRST = HEADER + "a,Al,q1,s1,1,2026-09-01 09:00\nb,Bo,q1,s1,0,2026-09-01 09:01\nc,Cy,q2,s2,1,2026-09-01 09:02\n"
# One answer again, one regraded, and one of a new student in a new skill.
SECOND = HEADER + "a,Alan,q1,s1,1,2026-09-01 09:00\nb,Bo,q1,s1,1,2026-09-01 09:01\nd,Di,q3,s3,0,2026-09-02 09:00\n"


class Killed(BaseException):
    pass


class Fuse:
    """Once `limit` writes are committed, no further one is let through."""

    def __init__(self, limit):
        self.limit, self.committed = limit, 0

    def __call__(self, execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            if self.committed >= self.limit:
                raise Killed
            connection.on_commit(self.count)
        return execute(sql, *rest)

    def count(self):
        self.committed += 1


def importing(course):
    queue_file(course, "second.csv", SECOND.encode())


def undoing(course):
    first = course.uploads.get()
    import_file(course, "second.csv", SECOND.encode())
    queue_undo(first, None)


def run(course):
    worker.run(worker.claim(course.jobs.earliest("pk").pk))


def answers(course):
    return sorted(counted(course).values_list("student__code", "question__name", "time", "score"))


def everything(course):
    return (
        answers(course),
        sorted(course.students.values_list("code", "name")),
        sorted(course.questions.values_list("name", "skills__name")),
        sorted(course.skills.values_list("name")),
        sorted(course.uploads.values_list("name", "state")),
        course.jobs.filter(kind="estimates", state="queued").count(),
    )


@pytest.mark.parametrize("begin", [importing, undoing])
def test_a_job_that_is_cut_short_anywhere_ends_the_same(transactional_db, begin):
    def begun():
        course = new_course()
        import_file(course, "first.csv", FIRST.encode())
        begin(course)
        course.jobs.filter(kind="estimates").delete()
        return course

    before = answers(left_alone := begun())
    run(left_alone)
    after, expected = answers(left_alone), everything(left_alone)
    assert before != after
    fuse = Fuse(0)
    for cuts in count():  # noqa: B007
        course, fuse = begun(), Fuse(fuse.committed + 1)
        try:
            with connection.execute_wrapper(fuse):
                run(course)
            break
        except Killed:
            assert answers(course) in (before, after), f"half visible after {fuse.committed} writes"
        recover_abandoned()
        run(course)
        assert everything(course) == expected, f"cut after {fuse.committed} writes"
    assert cuts >= 5
