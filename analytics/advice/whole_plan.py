"""The tables behind the overview: the plan at full length, and the last week."""

from django.http import HttpRequest, HttpResponse

from analytics.advice.needs import Needs, week_dates
from analytics.columns import Links
from analytics.models import Run
from analytics.runs.pages import result_view
from analytics.runs.store import run_for
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

ROWS = 20
SLIPPED = Column("slipped", "Clear fall last week", "flag")


@result_view("estimates", "The whole plan")
def whole_plan(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    needs = Needs(viewer, run, run_for(viewer, "changes"))
    links, tested = needs.links, Column("tested", "Students tested", "count")
    reteach = [
        links.skill_column(),
        Column("struggling", "Need help", "count"),
        tested,
        Column("average", "Class average", "percent"),
    ]
    check = [
        links.student_column(),
        Column("struggling", "Skills needing help", "count"),
        Column("tested", "Skills tested", "count"),
        Column("weakest", "Weakest skill", link=lambda row: links.cell(row["handle"], row["weakest"])),
        SLIPPED,
        Column("quiet", "No answers last week", "flag"),
    ]
    test = [links.skill_column(), Column("unknown", "Untested, or too early to say", "count"), tested]
    tables = [
        Table("reteach", "Skills to reteach", needs.to_reteach(), reteach, "None.", ROWS),
        Table("check-on", "Students to check on", needs.to_check_on(), check, "Nobody.", ROWS),
        Table("to-test", "Skills to test", needs.to_test(), test, "None.", ROWS),
    ]
    return page(request, "advice/plan.html", {"tables": tables})


@result_view("changes", "The last week")
def changes(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    links, answers = Links(viewer), Column("answers", "Answers that week", "count")
    skills = [
        links.skill_column(),
        Column("before", "A week before", "percent"),
        Column("now", "Now", "percent"),
        Column("change", "Change, in points", "points"),
        answers,
    ]
    students = [
        links.student_column(),
        Column("change", "Change against the class, in points", "points"),
        SLIPPED,
        answers,
        Column("last", "Last answer", "date"),
    ]
    people = viewer.label(run.table("students"))
    people = people.sort_values(["slipped", "quiet", "change"], ascending=[False, False, True])
    tables = [
        Table("skills", "Class average by skill", run.table("skills"), skills, per_page=ROWS),
        Table("students", "Students", people, students, per_page=ROWS),
    ]
    return page(request, "advice/changes.html", {"tables": tables} | week_dates(run))
