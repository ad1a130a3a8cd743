"""Groups for a skill, and candidates for a skill that they have not started."""

import pandas as pd
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from analytics.advice.forms import ClassForm, GroupsForm, skill_choices
from analytics.columns import Links, estimate_column
from analytics.methods import groups as methods
from analytics.methods.plan import to_reteach
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table


def _first(skills: dict[int, str], preferred: pd.Series) -> int | None:
    ids = {name: pk for pk, name in skills.items()}
    return next((ids[name] for name in [*preferred, *ids] if name in ids), None)


def _standing(viewer: Viewer, run: Run, skill: str, section: str) -> pd.DataFrame:
    people = viewer.people[~viewer.people.withdrawn]
    chosen = people.index[people.section == section] if section else people.index
    cells = run.table("by_skill", ["student", "estimate", "low", "high", "answers"], skill=skill)
    return viewer.label(cells[cells.student.isin(chosen)])


def _sheet(rows: pd.DataFrame) -> dict[int, str]:
    """Each group's list, in name order, so that the printed sheet does not tell who is weakest.

    A template would take too long over a class of thousands.
    """
    members: dict[int, list[str]] = {}
    for row in rows.sort_values(["group", "student"]).itertuples():
        tutor = mark_safe(' <span class="tag">Tutor</span>') if row.tutor else ""
        level = f"{row.estimate:.0%}{'' if row.answers else '*'} ({100 * row.low:.0f}–{row.high:.0%})"
        item = format_html("<li>{}{} <small>{}</small></li>", row.student, tutor, level)
        members.setdefault(row.group, []).append(item)
    return {number: mark_safe(f"<ul>{''.join(items)}</ul>") for number, items in members.items()}


@result_view("estimates", "Groups")
def groups(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    needs = run.table("skill_needs")
    skills = skill_choices(viewer, needs.skill)
    usual = {"skill": _first(skills, to_reteach(needs).skill), "size": 4, "kind": "like"}
    form = GroupsForm(usual | request.GET.dict(), skills, viewer)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        choice = form.cleaned_data
        standing = _standing(viewer, run, skills[choice["skill"]], choice.get("section", ""))
        rows = methods.form_groups(standing, choice["size"], mixed=choice["kind"] == "mixed")
        columns = [Column("group", "Group"), Column("student", "Student"), Column("tutor", "Tutor"), estimate_column()]
        context |= {
            "skill": skills[choice["skill"]],
            "choice": choice,
            "groups": _sheet(rows),
            "predicted": int((rows.answers == 0).sum()),
            "table": Table("groups", "Groups", rows, columns),
        }
    return page(request, "advice/groups.html", context)


@result_view("estimates", "Who is ready")
def candidates(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    needs, links = run.table("skill_needs"), Links(viewer)
    skills = skill_choices(viewer, needs.skill)
    form = ClassForm({"skill": _first(skills, needs.sort_values("tested").skill)} | request.GET.dict(), skills, viewer)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        skill = skills[form.cleaned_data["skill"]]
        rows = methods.candidates(_standing(viewer, run, skill, form.cleaned_data.get("section", "")))
        columns = [
            Column("rank", "Rank", "count"),
            Column("student", "Student", link=lambda row: links.cell(row["handle"], skill)),
            estimate_column("Predicted level and likely range"),
        ]
        context |= {
            "skill": skill,
            "count": len(rows),
            "close": int((rows.estimate >= rows.low.iloc[0]).sum()) if len(rows) else 0,
            "table": Table("candidates", "Candidates", rows, columns, "Everyone here has already started this skill."),
        }
    return page(request, "advice/candidates.html", context)
