"""What a report is made from."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from django.utils import dateformat, timezone

from analytics.analyses import ANALYSES
from analytics.models import Run
from analytics.models.reports import Report
from analytics.runs.execute import new_run
from analytics.runs.inputs import Inputs
from tutoring.access import Viewer
from tutoring.formats.errors import InputError
from tutoring.models import Job


@dataclass
class Source:
    """Runs that are as new as the report's job. One that is not there yet is computed on the spot."""

    report: Report
    viewer: Viewer
    inputs: Inputs
    job: Job
    # Set when the data changed while `inputs` was read, so that no stored run belongs to it.
    unsettled: bool = False

    def run(self, kind: str) -> Run:
        if kind not in self.inputs.chosen:
            run = self.inputs.run(kind)
            if self.unsettled or run is None or run.data_version != self.inputs.course.data_version:
                run = new_run(ANALYSES[kind], self.inputs, self.job)
            self.inputs.chosen[kind] = run
        return self.inputs.chosen[kind]

    def table(self, kind: str, name: str) -> pd.DataFrame | None:
        run = self.run(kind)
        return run.table(name) if name in run.tables else None

    @cached_property
    def estimates(self) -> Run:
        self.run("dialogs")
        if not (run := self.run("estimates")).tables:
            raise InputError(run.summary.get("why", "The course has no answers to report on yet."))
        return run

    @cached_property
    def byline(self) -> str:
        course = self.viewer.course
        with timezone.override(course.time_zone):
            when = dateformat.format(timezone.localtime(self.estimates.created), "j F Y, H:i T")
        notes = ["Simulated students"] * course.simulated + ["Pseudonyms"] * (not self.viewer.teaches)
        return " · ".join([f"Computed {when}", *notes])
