"""The lists of students and of skills."""

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.columns import Links
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table


def skills_frame(viewer: Viewer, run: Run) -> pd.DataFrame:
    """Every skill of the course with its unit, weakest first. A skill without data has no figures."""
    names = pd.DataFrame(list(viewer.course.skills.values_list("name", "unit")), columns=["skill", "unit"], dtype=str)
    return names.merge(run.table("skills"), how="left").sort_values(["average", "skill"])


@result_view("estimates", "Students")
def students(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    links = Links(viewer)
    rows = viewer.label(run.table("students").join(viewer.people[["section", "withdrawn"]], on="student"))
    columns = [
        links.student_column(),
        *([Column("section", "Section")] if (rows.section != "").any() else []),
        Column("average", "Average over skills", "percent"),
        Column("help", "Skills needing help", "count"),
        Column("mastered", "Skills mastered", "count"),
        links.skill_column("weakest", "Weakest skill"),
        Column("measured", "Skills tested", "count"),
        Column("answers", "Answers", "count"),
        *([Column("withdrawn", "Withdrawn", "flag")] if rows.withdrawn.any() else []),
    ]
    return page(request, "estimates/students.html", {"table": Table("students", "Students", rows, columns)})


@result_view("estimates", "Skills")
def skills(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    rows = skills_frame(viewer, run)
    columns = [
        Links(viewer).skill_column(),
        *([Column("unit", "Unit")] if (rows.unit != "").any() else []),
        Column("average", "Class average", "percent", template="estimates/_skill_bar.html"),
        Column("help", "Need help", "count"),
        Column("developing", "Developing", "count"),
        Column("mastered", "Mastered", "count"),
        Column("unsure", "Too early to say", "count"),
        Column("measured", "Students tested", "count"),
    ]
    return page(request, "estimates/skills.html", {"table": Table("skills", "Skills", rows, columns, per_page=100)})
