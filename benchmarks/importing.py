"""A million answers from file to SQLite, beside django-import-export.  python -m benchmarks.importing

Install the peer first: pip install django-import-export
"""

import time
from datetime import datetime
from pathlib import Path
from typing import Any

import tablib

from analytics.simulation.classroom import simulate
from benchmarks.running import Running, report, running


def peer_seconds(site: Running, path: Path) -> float:
    """Its bulk mode with every check that can be turned off, into the same table. Its names are given ready-made."""
    from import_export import resources

    from tutoring.models import Answer

    upload = site.course.uploads.create(name="peer", kind="answers")
    students = dict(site.course.students.values_list("code", "pk"))
    questions = dict(site.course.questions.values_list("name", "pk"))

    class Answers(resources.ModelResource):
        class Meta:
            model, fields = Answer, ("score",)
            use_bulk = skip_diff = skip_html_diff = force_init_instance = True
            batch_size = 10_000

        def import_instance(self, instance: Any, row: Any, **kwargs: Any) -> None:
            super().import_instance(instance, row, **kwargs)
            instance.upload_id, instance.position = upload.pk, kwargs["row_number"]
            instance.student_id, instance.question_id = students[row["student"]], questions[row["question"]]
            instance.time = int(datetime.fromisoformat(row["time"]).timestamp() * 10**6)

    start = time.perf_counter()
    Answers().import_data(tablib.Dataset().load(path.read_text(), "csv"), raise_errors=True, use_transactions=True)
    seconds = time.perf_counter() - start
    assert upload.answers.count() == 10**6
    return seconds


if __name__ == "__main__":
    with running() as site:
        path = site.file("answers", simulate(1000, 100, 1000).answers)
        site.send(path)
        ours = site.wait("import")["import"]
        report("Kenmap", ours)
        report("Kenmap's worker at its peak", site.peak_megabytes("fast"), "MB")
        site.wait()
        report("django-import-export", theirs := peer_seconds(site, path))
        report("times the peer's rate", theirs / ours, "")
