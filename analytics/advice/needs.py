"""The plan's lists, as one viewer may see them."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import pandas as pd

from analytics.columns import Links
from analytics.methods import plan
from analytics.models import Run
from tutoring.access import Viewer


@dataclass
class Needs:
    """`run` is a run of the estimates, and `week` one of the changes, once they have been worked out."""

    viewer: Viewer
    run: Run
    week: Run | None

    @cached_property
    def links(self) -> Links:
        return Links(self.viewer)

    @cached_property
    def skills(self) -> pd.DataFrame:
        """Every skill of the course. One that nobody has answered has no figures."""
        skills = pd.DataFrame(list(self.links.skill_ids.items()), columns=["skill", "pk"]).astype({"skill": str})
        return skills.sort_values("skill").merge(self.run.table("skill_needs"), how="left")

    @cached_property
    def students(self) -> pd.DataFrame:
        needs, people = self.run.table("student_needs"), self.viewer.people
        needs = needs[needs.student.isin(people.index[~people.withdrawn])]
        if not (self.week and self.week.tables):
            return self.viewer.label(needs.assign(slipped=False, quiet=False))
        needs = needs.merge(self.week.table("students"), how="left")
        flags = {name: needs[name].eq(True) for name in ("slipped", "quiet")}
        return self.viewer.label(needs.assign(**flags, fall=-100 * needs.change))

    def to_reteach(self) -> pd.DataFrame:
        return plan.to_reteach(self.skills)

    def to_test(self) -> pd.DataFrame:
        return plan.to_test(self.skills)

    def to_check_on(self) -> pd.DataFrame:
        return plan.to_check_on(self.students)


def week_dates(week: Run) -> dict[str, datetime]:
    return {name: datetime.fromisoformat(week.summary[name]) for name in ("since", "until")}
