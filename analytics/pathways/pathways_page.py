"""Groups of students who master the skills in different orders."""

from typing import Any

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.charts import SERIES
from analytics.columns import Links
from analytics.methods.pathways.choice import FEWEST_SKILLS
from analytics.models import Run
from analytics.pathways.decisions import KIND
from analytics.pathways.pathway_charts import movement_chart, parting_chart
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

SMALL_CLASS = 60
MOST_NAMED = 3


@result_view(KIND, "Pathways")
def pathways(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    if run.summary["pathways"] == 1:
        context = run.summary | {
            "too_few_skills": run.summary["skills"] < FEWEST_SKILLS and FEWEST_SKILLS,
            "small": run.summary["students"] < SMALL_CLASS,
        }
        return page(request, "pathways/one_pathway.html", context)
    links, orders, followers = Links(viewer), run.table("pathways"), run.table("followers")
    moves = run.table("moves")
    context = {
        "cards": [_card(number, order, followers) for number, order in orders.groupby("pathway")],
        "unsure": int((~followers.sure).sum()),
        "parting": parting_chart(links, orders),
        "orders": _side_by_side(links, orders),
        "followers": _followers_table(viewer, links, followers),
        "movement": movement_chart(run.table("movement", ["period", "until", "pathway", "sure"]), moves),
        "moves": _moves_table(viewer, links, moves),
    }
    return page(request, "pathways/pathways.html", context)


def _card(number: int, order: pd.DataFrame, followers: pd.DataFrame) -> dict[str, Any]:
    own = followers.pathway == number
    by_lead = order.sort_values("lead", ascending=False, kind="stable")
    return {
        "number": number,
        "colour": SERIES[number - 1],
        "students": int(own.sum()),
        "share": own.mean(),
        "earlier": by_lead.skill[by_lead.lead > 0].head(MOST_NAMED).tolist(),
        "later": by_lead.skill[by_lead.lead < 0][::-1].head(MOST_NAMED).tolist(),
    }


def _side_by_side(links: Links, orders: pd.DataFrame) -> Table:
    names = orders.pivot(index="rank", columns="pathway", values="skill").add_prefix("pathway_")
    columns = [Column("rank", "Place", "count")]
    columns += [links.skill_column(key, f"Pathway {number}") for number, key in enumerate(names, 1)]
    return Table("orders", "The orders side by side", names.reset_index(), columns, per_page=25)


def _followers_table(viewer: Viewer, links: Links, followers: pd.DataFrame) -> Table:
    rows = viewer.label(followers.join(viewer.people.section, on="student"))
    columns = [
        links.student_column(),
        *([Column("section", "Section")] if (rows.section != "").any() else []),
        Column("pathway", "Pathway", "count"),
        Column("chance", "How surely", "percent", template="pathways/_sureness.html", also=("sure",)),
    ]
    return Table("followers", "Who follows each", rows, columns, per_page=15)


def _moves_table(viewer: Viewer, links: Links, moves: pd.DataFrame) -> Table:
    columns = [
        links.student_column(),
        Column("until", "By", also=("period",)),
        Column("left", "From pathway", "count"),
        Column("pathway", "To pathway", "count"),
    ]
    rows = viewer.label(moves).sort_values("period", ascending=False, kind="stable")
    return Table("moves", "Students who changed pathway", rows, columns, per_page=10)
