"""A course on a running site, with what the fault tests do to it and ask of it."""

import io
import re

import pandas as pd

from analytics.simulation.classroom import simulate
from tests.support.services import wait_for
from tutoring.formats.export import csv_bytes


def answers(students=10, each=20, prefix=""):
    frame = simulate(students=students, skills=4, answers_per_student=each).answers
    frame = frame[["student", "question", "skill", "score", "time"]]
    return frame.assign(student=prefix + frame.student.astype(str), skill=frame.skill.str.split("~~").str[0])


class Course:
    def __init__(self, site):
        self.site, self.admin = site, site.admin
        created = self.admin.submit("/courses/new/", name="Faults", time_zone="UTC")
        self.pk = int(re.search(r"/courses/(\d+)/", created.url)[1])

    def upload(self, frame):
        """Queue an import, and return the upload's key."""
        preview = self.admin.submit(f"/courses/{self.pk}/uploads/", files={"file": ("a.csv", csv_bytes(frame))}).url
        wait_for(lambda: 'value="import"' in self.admin.get(preview).text, "the preview")
        self.admin.submit(preview, action="import", kind="answers")
        return int(re.search(r"/uploads/(\d+)/", preview)[1])

    def undo(self, upload):
        self.admin.submit(f"/courses/{self.pk}/uploads/{upload}/undo/")

    def value(self, sql):
        return self.site.query(sql.format(self.pk))[0][0]

    def rows(self):
        """How many answers are stored, counting those of unfinished uploads."""
        return self.value(
            "SELECT count(*) FROM tutoring_answer JOIN tutoring_upload u ON u.id = upload_id WHERE course_id = {}"
        )

    def tries(self, kind):
        return self.value(f"SELECT max(attempts) FROM tutoring_job WHERE kind = '{kind}' AND course_id = {{}}")

    def settle(self):
        def pending():
            return self.value(
                "SELECT count(*) FROM tutoring_job WHERE course_id = {} AND lane = 'data' AND state != 'done'"
            )

        failures = "SELECT max(error) FROM tutoring_job WHERE course_id = {} AND lane = 'data'"
        wait_for(lambda: not pending() or self.value(failures), "the course's imports and estimates")
        assert not self.value(failures)

    def shown(self):
        """The number of answers behind each student's estimates, as the site shows it."""
        table = pd.read_csv(io.StringIO(self.page("students/?download=students")), dtype={"student": str})
        return dict(zip(table.student, table.answers, strict=True))

    def estimated_from(self):
        latest = "FROM analytics_run WHERE kind = 'estimates' AND course_id = {} ORDER BY id DESC"
        return int(self.value(f"SELECT summary ->> 'answers' {latest}"))

    def page(self, path):
        response = self.admin.get(f"/courses/{self.pk}/{path}")
        assert response.status_code == 200
        return response.content.decode("utf-8-sig")

    def assert_holds(self, *frames):
        """Once its jobs are done, these answers are stored once each, and the pages are drawn from them."""
        self.settle()
        expected = pd.concat(frames).drop_duplicates()
        assert self.rows() == len(expected)
        assert self.shown() == expected.groupby("student").size().to_dict()
