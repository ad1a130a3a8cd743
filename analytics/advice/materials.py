"""Study materials with their effects."""

from typing import Any

import pandas as pd
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from analytics.advice.pages import optional_run
from analytics.columns import Links
from analytics.methods.materials.comparison import LEAST_STUDENTS
from analytics.methods.materials.effects import COLUMNS, HELPFUL, TOO_LITTLE
from analytics.models import Run
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.materials.store import distinct_uses
from tutoring.memo import memo
from tutoring.web.pages import course_view, page
from tutoring.web.tables import Column, Table

VERDICT = Column(
    "verdict", "Effect on the next answers", template="advice/_effect.html", also=("effect", "low", "high")
)
MATERIAL = ["pk", "material", "kind", "link"]
USERS = Column("users", "Users compared", "count")


def _materials(viewer: Viewer) -> pd.DataFrame:
    rows = list(viewer.course.materials.order_by("title").values_list("pk", "title", "kind", "link"))
    return pd.DataFrame(rows, columns=MATERIAL).astype({"material": str})


def current_effects(viewer: Viewer, run: Run | None) -> pd.DataFrame:
    """The run's effects for today's materials, best first. A tag that the run has not seen yet makes no claim."""
    fields = "pk", "title", "kind", "link", "skills__name"
    return _effects(run, tuple(viewer.course.materials.order_by("title").values_list(*fields)))


@memo
def _effects(run: Run | None, tagged: tuple[tuple[Any, ...], ...]) -> pd.DataFrame:
    materials = pd.DataFrame(list(tagged), columns=[*MATERIAL, "skill"]).astype({"material": str, "skill": str})
    effects = run.table("effects") if run else pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)
    effects = effects.drop(columns="own").merge(materials[["material", "skill"]].dropna(), how="outer", indicator="own")
    effects = effects.assign(own=effects.own != "left_only").fillna({"verdict": TOO_LITTLE, "users": 0})
    return effects.merge(materials[MATERIAL].drop_duplicates()).sort_values(["own", "low"], ascending=False)


def title_column(viewer: Viewer) -> Column:
    address = reverse("materials", args=[viewer.course.pk])
    return Column("material", "Material", link=lambda row: f"{address}{row['pk']}/")


def best_materials(viewer: Viewer) -> dict[str, dict[str, Any]]:
    """By skill, the material that most surely helps."""
    run = filled_run(viewer, "materials")
    if run is None:
        return {}
    helpful = run.table("effects", verdict=HELPFUL).merge(_materials(viewer)).sort_values("low")
    return {row["skill"]: row for row in helpful.to_dict("records")}


@course_view
def materials(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    run = optional_run(request, viewer, "materials")
    effects = current_effects(viewer, run)
    claims = effects[effects.own | (effects.verdict == HELPFUL)]
    rows = _materials(viewer).merge(claims.drop(columns=["pk", "kind", "link"]), how="left")
    rows = rows.merge(run.table("users"), how="left").fillna({"students": 0}) if run else rows.assign(students=None)
    columns = [
        title_column(viewer),
        Column("kind", "Kind"),
        Links(viewer).skill_column(),
        Column("students", "Used by", "count"),
    ]
    table = Table(
        "materials", "Materials", rows.sort_values("low", ascending=False, kind="stable"), [*columns, VERDICT]
    )
    return page(request, "advice/materials.html", {"table": table, "any": len(rows), "run": run})


@course_view
def material(request: HttpRequest, viewer: Viewer, material: int) -> HttpResponse:
    stored = get_object_or_404(viewer.course.materials, pk=material)
    run, links = optional_run(request, viewer, "materials"), Links(viewer)
    effects = current_effects(viewer, run)
    effects = effects[effects.pk == material]
    columns = [links.skill_column(), VERDICT, USERS]
    context = {
        "material": stored,
        "run": run,
        "least": LEAST_STUDENTS,
        "own": Table("own-skills", "Its own skills", effects[effects.own], columns, "It is not tagged with any skill."),
        "others": Table("other-skills", "Other skills", effects[~effects.own], columns, "Too little data to say.", 10),
    }
    if viewer.teaches:
        uses = list(distinct_uses(stored))
        rows = viewer.label(pd.DataFrame(uses, columns=["student", "time", "pk"])).sort_values("time", ascending=False)
        columns = [
            links.student_column(),
            Column("time", "When", "time"),
            Column("", "Change", template="materials/_use.html"),
        ]
        context["uses"] = Table("uses", "Uses", rows, columns, "No use is recorded yet.", 25)
    return page(request, "advice/material.html", context)
