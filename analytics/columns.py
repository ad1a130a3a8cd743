"""Links and table columns that many pages share."""

from functools import cached_property

from django.urls import reverse

from tutoring.access import Viewer
from tutoring.web.tables import Column


class Links:
    """Addresses of a course's students and skills, cheap enough to make for every row."""

    def __init__(self, viewer: Viewer) -> None:
        self.course, self.skill_ids = viewer.course, viewer.skill_ids

    @cached_property
    def _students(self) -> str:
        return reverse("students", args=[self.course.pk])

    @cached_property
    def _skills(self) -> str:
        return reverse("skills", args=[self.course.pk])

    def student(self, handle: str) -> str:
        return f"{self._students}{handle}/"

    def skill(self, name: str) -> str:
        """Empty for a skill that only an earlier course has, or that was renamed since the run."""
        return f"{self._skills}{self.skill_ids[name]}/" if name in self.skill_ids else ""

    def cell(self, handle: str, skill: str) -> str:
        """The page that explains one estimate."""
        return f"{self.student(handle)}skills/{self.skill_ids[skill]}/" if skill in self.skill_ids else ""

    def student_column(self) -> Column:
        """For frames that have been through `Viewer.label`."""
        return Column("student", "Student", link=lambda row: self.student(row["handle"]))

    def skill_column(self, key: str = "skill", title: str = "Skill") -> Column:
        return Column(key, title, link=lambda row: self.skill(row[key]))


def estimate_column(title: str = "Estimate and likely range") -> Column:
    """For rows with `estimate`, `low` and `high`."""
    return Column("estimate", title, "percent", template="parts/estimate.html", also=("low", "high"))
