"""The skill map."""

import pandas as pd
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from analytics.bands import with_bands
from analytics.columns import Links, estimate_column
from analytics.estimates.analysis import CELL
from analytics.estimates.map_chart import Grid, map_chart
from analytics.estimates.map_filters import MapFilters
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

# Students and skills on one page: with numbers, and at a glance. Both fit a window of 1,280 pixels.
PAGE, GLANCE = (50, 25), (1000, 100)


@result_view("estimates", "Skill map")
def skill_map(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    filters, links = MapFilters(request.GET, viewer, run), Links(viewer)
    people, skills = filters.selection()
    if "download" in request.GET:
        return page(request, "", {"table": _table(viewer, links, people, skills, _cells(filters, people, skills))})
    glance = filters.chosen("view") == "glance"
    most_students, most_skills = GLANCE if glance else PAGE
    rows = Paginator(people, most_students).get_page(request.GET.get("rows"))
    columns = Paginator(skills, most_skills, orphans=most_skills // 8).get_page(request.GET.get("columns"))
    people, skills = pd.DataFrame(rows.object_list), list(columns)
    context = {"filters": filters, "rows": rows, "columns": columns, "glance": glance}
    if len(people) and skills:
        cells = _cells(filters, people, skills)
        chart = map_chart(Grid(links, people, skills, cells), _table(viewer, links, people, skills, cells), glance)
        context |= {
            "chart": chart,
            "width": 7 * len(skills) + 200 if glance else 27 * len(skills) + 250,
            "widest": 64 * len(skills) + 300,
        }
    return page(request, "estimates/map.html", context)


def _cells(filters: MapFilters, people: pd.DataFrame, skills: list[str]) -> pd.DataFrame:
    cells = filters.cells(CELL, student=people.index.tolist())
    return cells[cells.skill.isin(skills)]


def _table(viewer: Viewer, links: Links, people: pd.DataFrame, skills: list[str], cells: pd.DataFrame) -> Table:
    """The cells in the map's own order."""
    row = people.index.get_indexer(cells.student)
    order = (row * len(skills) + pd.Index(skills).get_indexer(cells.skill)).argsort()
    names = {"student": people.label, "handle": people.handle, "id": people.code}
    rows = with_bands(viewer.course, cells.iloc[order]).assign(
        **{key: pd.Categorical.from_codes(row[order], values.array) for key, values in names.items()}
    )
    columns = [
        Column("student", "Student", link=lambda row: links.student(row["handle"]), also=("id",) * viewer.teaches),
        Column("skill", "Skill", link=lambda row: links.cell(row["handle"], row["skill"])),
        estimate_column(),
        Column("answers", "Answers", "count", also=("band",)),
    ]
    return Table("estimates", "Estimates", rows, columns, searchable=False)
