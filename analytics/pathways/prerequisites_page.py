"""Which skills build on which."""

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.columns import Links
from analytics.methods.prerequisites.edges import FEWEST_STUDENTS
from analytics.methods.prerequisites.graph import IMPLIED, PREREQUISITE_TIERS, SHOWN, Reach
from analytics.models import Run
from analytics.pathways.decisions import KIND, current_graph
from analytics.pathways.drawing import drawings
from analytics.pathways.published import PUBLISHED
from analytics.pathways.wording import KINDS, worded
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

MOST_DRAWN = 400
MOST_WEAKER = 12  # More than this would bury the prerequisites, so they are then drawn on request.


@result_view(KIND, "Prerequisites")
def prerequisites(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    links, graph = Links(viewer), current_graph(viewer, run)
    enablers = run.table("enablers").rename(columns={"enabler": "before", "skill": "after"})
    enablers = worded(links, enablers.merge(graph[["before", "after", "tier", "state"]]))
    # An instructor's own edge stays in the list, where it can be taken back.
    graph = worded(links, graph[(graph.state != IMPLIED) | (graph.tier == "instructor")])
    shown = graph[graph.state == SHOWN]
    linked = {*shown.before, *shown.after}
    around = request.GET.get("around", "")
    around = around if around in linked else ""
    chosen = _around(graph, around) if around else graph
    drawn = chosen[chosen.state == SHOWN]
    firm = drawn.tier.isin(PREREQUISITE_TIERS)
    weaker = int((~firm).sum())
    wanted = request.GET.get("weaker", "hide" if weaker > MOST_WEAKER else "show")
    hidden = wanted == "hide" and firm.any()
    drawn = drawn[firm] if hidden else drawn
    tiers = set(drawn.tier)
    context = run.summary | {
        "fewest": FEWEST_STUDENTS,
        "any_listed": len(graph) > 0,
        "firm": int(shown.tier.isin(PREREQUISITE_TIERS).sum()),
        "ordered": int((shown.tier == "ordered").sum()),
        "linked": sorted(linked, key=str.casefold),
        "unlinked": [(name, links.skill(name)) for name in sorted(links.skill_ids.keys() - linked, key=str.casefold)],
        "around": around,
        "weaker": weaker if firm.any() else 0,
        "hidden": hidden,
        "key": {tier: kind for tier, kind in KINDS.items() if tier in tiers},
        "drawings": drawings(links, drawn.head(MOST_DRAWN)),
        "cut_to": MOST_DRAWN if len(drawn) > MOST_DRAWN else None,
        "edges": _edges_table(links, chosen),
        "enablers": _enablers_table(links, enablers) if len(enablers) else None,
    }
    return page(request, "pathways/prerequisites.html", context)


def _around(graph: pd.DataFrame, around: str) -> pd.DataFrame:
    """Around a skill lie all those that lead to it, and all that it leads to."""
    shown = graph[graph.state == SHOWN]
    reach = Reach(zip(shown.before, shown.after, strict=True))
    return graph[graph.after.isin({around, *reach.above[around]}) | graph.before.isin({around, *reach.below[around]})]


def _evidence_column() -> Column:
    return Column("", "Evidence", template="pathways/_evidence_link.html")


def _edges_table(links: Links, graph: pd.DataFrame) -> Table:
    columns = [
        links.skill_column("before", "First"),
        links.skill_column("after", "Then"),
        Column("kind", "Kind of link"),
        Column("status", "In the graph", also=tuple(PUBLISHED["prerequisites"].columns)),
        _evidence_column(),
    ]
    return Table("links", "Every link", graph, columns, per_page=25)


def _enablers_table(links: Links, enablers: pd.DataFrame) -> Table:
    columns = [
        links.skill_column("before", "Once mastered"),
        links.skill_column("after", "Then rises"),
        Column("rise", "Rise, in points", "points"),
        Column("low", "Likely from", "points"),
        Column("high", "Likely to", "points"),
        Column("students", "Students", "count", also=("chance",)),
        _evidence_column(),
    ]
    return Table("enablers", "Enablers", enablers, columns, per_page=25)
