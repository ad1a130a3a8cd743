"""The lists of students, sections, skills and questions."""

from collections.abc import Callable

import pandas as pd
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from tutoring.access import Viewer
from tutoring.models import Job, Question, Skill, Student
from tutoring.people import natural_key
from tutoring.records.forms import CONSENT
from tutoring.web.counts import count_of, names_of
from tutoring.web.pages import page, teacher_view
from tutoring.web.tables import Column, Row, Table


def edit_link(viewer: Viewer, kind: str, key: str = "pk") -> Callable[[Row], str]:
    return lambda row: reverse(f"{kind}-edit", args=[viewer.course.pk, row[key]])


def _listing(
    request: HttpRequest, kind: str, rows: pd.DataFrame | QuerySet, columns: list[Column], hint: str
) -> HttpResponse:
    table = Table(f"{kind}s", f"{kind.capitalize()}s", rows, columns, empty=f"No {kind}s yet. {hint}")
    return page(request, "records/list.html", {"table": table, "kind": kind, "add": f"{kind}-add"})


def _frame(rows: QuerySet, *fields: str) -> pd.DataFrame:
    """In the order that people sort the first field in, which the database cannot do."""
    frame = pd.DataFrame(list(rows.values_list("pk", *fields)), columns=["pk", *fields])
    return frame.sort_values(fields[0], key=natural_key)


@teacher_view
def students(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rows = _frame(viewer.course.students.all(), "code", "name", "section__name", "withdrawn", "consent")
    rows = rows.rename(columns={"code": "student", "section__name": "section"}).fillna({"section": ""})
    erasures = viewer.course.jobs.filter(kind="erase").exclude(state=Job.State.DONE)
    status = rows.withdrawn.map({True: "Withdrawn", False: "Enrolled"}).astype(str)
    for job in erasures:
        status[rows.pk == job.arguments.get("student")] = "Being erased" if job.pending else "Erasure failed"
    rows = rows.assign(consent=[CONSENT[value] for value in rows.consent], status=status)
    columns = [
        Column("student", "ID", link=edit_link(viewer, "student")),
        Column("name", "Name"),
        Column("section", "Section"),
        Column("status", "Status"),
        Column("consent", "Research consent"),
    ]
    return _listing(request, "student", rows, columns, "They are added when you upload a roster or answers.")


@teacher_view
def sections(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rows = viewer.course.sections.annotate(size=count_of(Student.objects.all(), "section"))
    columns = [Column("name", "Section", link=edit_link(viewer, "section")), Column("size", "Students", "count")]
    hint = "With them, you can look at one part of the class at a time. Add one, or upload a roster that has them."
    return _listing(request, "section", _frame(rows, "name", "size"), columns, hint)


@teacher_view
def skills(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rows = viewer.course.skills.annotate(tagged=count_of(Question.skills.through.objects.all(), "skill"))
    columns = [
        Column("name", "Skill", link=edit_link(viewer, "skill")),
        Column("unit", "Unit"),
        Column("tagged", "Questions", "count"),
    ]
    hint = "They are added when you upload answers, or name an earlier course in the settings."
    return _listing(request, "skill", _frame(rows, "name", "unit", "tagged"), columns, hint)


@teacher_view
def questions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rows = viewer.course.questions.annotate(skill=names_of(Skill.objects.all(), "questions")).order_by("pk")
    columns = [
        Column("name", "Question", link=edit_link(viewer, "question")),
        Column("assessment", "Quiz or assignment"),
        Column("skill", "Skills"),
        Column("excluded", "Left out", "flag"),
    ]
    values = rows.values("pk", *(column.key for column in columns))
    return _listing(request, "question", values, columns, "They are added when you upload answers.")
