"""The research bundle: a course's inputs and every published result, with a dictionary."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
from django.conf import settings

from analytics.analyses import ANALYSES
from analytics.estimates.analysis import STUDENT
from analytics.reports.source import Source
from analytics.runs.inputs import course_settings
from analytics.runs.published import published_columns, published_table, with_codes
from tutoring.dialogs.load import pre_post_frame
from tutoring.models import Course

ANSWERS = {
    "student": STUDENT,
    "question": "The question",
    "skill": "Its skills, joined by ~~; empty when it has none",
    "score": "The score, from 0 to 1",
    "time": "When it was answered, in UTC. Without times, a student's rows are in the order of answering",
    "sitting": "A student's answers that share a sitting have no order among themselves",
}
TURNS = {
    "session": "The dialog",
    "student": STUDENT,
    "skill": "Its skills, joined by ~~",
    "speaker": "Who spoke",
    "kind": "Question, hint, prompt or another kind of turn",
    "text": "What was said",
    "question": "The question's name",
    "time": "When it was said, in UTC",
    "phase": "The part of the course",
    "expected": "Good replies, joined by ~~",
    "match": "The semantic match that the tutor logged",
    "grade": "A person's grade, from 0 to 1",
}
TESTS = {
    "student": STUDENT,
    "skill": "The skill",
    "test": "pre or post",
    "score": "The score, from 0 to 1",
    "seconds": "The response time",
}
STUDENTS = {"student": STUDENT, "section": "The section", "withdrawn": "Whether the student has left the course"}
LEFT_OUT = (
    "Names, IDs, other roster columns, file names and the text of dialogs; sections of under 10 students; every "
    "student who has opted out of research or lacks the consent that the course requires; and the answers of earlier "
    "courses. All results were computed without those students. `kenmap estimate` reproduces the estimates from the "
    "answers only if the course has no dialogs and no earlier course."
)


@dataclass(frozen=True)
class Part:
    """A table is read only when it is written, so that a large bundle holds one at a time."""

    name: str
    description: str
    columns: dict[str, str]
    read: Callable[[], pd.DataFrame]


class Bundle:
    def __init__(self, source: Source) -> None:
        self.source, self.viewer, self.inputs = source, source.viewer, source.inputs
        self.settings = course_settings(self.inputs.course)
        self.parts = [*self._inputs()]
        source.unsettled = not Course.objects.filter(
            pk=self.inputs.course.pk, data_version=self.inputs.course.data_version
        ).exists()
        self.estimates = source.estimates
        self.parts += self._results()

    def _inputs(self) -> Iterator[Part]:
        inputs, viewer = self.inputs, self.viewer
        answers, turns, earlier = inputs.answers, inputs.turns, inputs.earlier
        tests = pre_post_frame(inputs.course, inputs.withheld)
        roster = viewer.people.assign(student=viewer.people.code)
        columns = STUDENTS | ({"name": "The student's name"} if viewer.teaches else {})
        yield Part("students", "The roster.", columns, lambda: roster)
        about = "Every answer, except to questions that are left out of the estimates."
        yield Part("answers", about, ANSWERS, partial(self._answers, answers))
        if len(tests):
            yield Part("tests", "Pre- and post-tests.", TESTS, partial(with_codes, viewer, tests))
        if viewer.teaches and len(turns):
            yield Part("turns", "The tutoring dialogs.", TURNS, partial(with_codes, viewer, turns))
        if earlier is not None and self._holds_earlier():
            columns = ANSWERS | {"student": "A number for each student of the earlier courses"}
            numbered = earlier.assign(student=pd.factorize(earlier.student)[0] + 1)
            yield Part("earlier", "The answers of the courses that this one learns from.", columns, lambda: numbered)

    def _holds_earlier(self) -> bool:
        return set(self.source.report.earlier) >= set(self.inputs.course.earlier.values_list("pk", flat=True))

    def _answers(self, answers: pd.DataFrame) -> pd.DataFrame:
        answers = with_codes(self.viewer, answers)
        if self.viewer.teaches:
            return answers
        # A sitting's name may be made from a file's name or a student's ID.
        number = pd.Series(pd.factorize(answers.sitting)[0] + 1, dtype="Int64")
        return answers.assign(sitting=number.where(answers.sitting.notna() & (answers.sitting != "")))

    def _results(self) -> Iterator[Part]:
        for kind, analysis in ANALYSES.items():
            run = self.source.run(kind)
            for name in (name for name in analysis.published if name in run.tables):
                title = name if name == kind else f"{kind}_{name}".replace("-", "_")
                read = partial(published_table, self.viewer, run, name)
                yield Part(
                    title, analysis.published[name].description, published_columns(self.viewer, kind, name), read
                )

    def dictionary(self) -> pd.DataFrame:
        rows = [(part.name, part.description, *column) for part in self.parts for column in part.columns.items()]
        return pd.DataFrame(rows, columns=["table", "about the table", "column", "meaning"])

    def about(self) -> dict[str, Any]:
        course, run = self.inputs.course, self.estimates
        facts = {
            "Course": course.name + " (simulated students)" * course.simulated,
            "Computed": f"{run.created:%Y-%m-%d %H:%M:%S} UTC",
            "Kenmap version": run.version,
            "Bundled by version": settings.VERSION,
            "Data version": run.data_version,
            "Seed": run.seed,
            "Settings": json.dumps(self.settings),
        }
        empty = [analysis.title for kind, analysis in ANALYSES.items() if not self.source.run(kind).tables]
        if empty:
            facts["Nothing to analyse for"] = "; ".join(empty)
        if not self.viewer.teaches:
            return facts | {"Left out": LEFT_OUT}
        if self.inputs.earlier is not None and not self._holds_earlier():
            facts["Left out"] = "The answers of an earlier course that you do not teach. The estimates depend on them."
        names = {part.name for part in self.parts}
        options = " --turns turns.csv" * ("turns" in names) + " --pool-with earlier.csv" * ("earlier" in names)
        answers = " answers.csv" * (not self.inputs.answers.empty)
        command = f"kenmap estimate{answers} --roster students.csv --settings settings.json{options}"
        return facts | {"To reproduce the estimates from the zipped bundle": command}
