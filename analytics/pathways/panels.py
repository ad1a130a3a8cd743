"""What the student and skill pages show of the order of learning."""

import pandas as pd

from analytics.columns import Links
from analytics.methods.consensus.tables import WHOLE_CLASS
from analytics.methods.prerequisites.graph import PREREQUISITE_TIERS, SHOWN, prerequisites_of
from analytics.pathways.analyses import ESTIMATE, unmastered
from analytics.pathways.decisions import KIND, current_graph
from analytics.pathways.ranking_chart import ranking_chart, ranking_table
from analytics.pathways.wording import worded
from analytics.runs.store import filled_run
from tutoring.access import Viewer
from tutoring.models import Skill
from tutoring.web.pages import Panel
from tutoring.web.tables import Column, Table

NOW = Column("estimate", "Now", "percent", template="pathways/_now.html", also=("low", "high"))


def ready_panel(viewer: Viewer, person: pd.Series) -> Panel:
    run, estimates = filled_run(viewer, KIND), filled_run(viewer, "estimates")
    if not run or not estimates:
        return None
    cells = estimates.table("estimates", ESTIMATE, student=person.name).astype({"skill": str})
    if cells.empty:
        return None
    links, graph = Links(viewer), current_graph(viewer, run)
    todo, edges = unmastered(viewer.course, cells, graph), prerequisites_of(graph)
    lacking = edges[~edges.before.isin(set(cells.skill) - set(todo.skill))]
    todo = todo.assign(builds_on=_listed(edges, todo.skill), lacks=_listed(lacking, todo.skill))
    todo = todo.sort_values(["estimate", "skill"], ascending=[False, True])
    ready = todo[todo.missing == 0].sort_values("prerequisites", key=lambda count: count == 0, kind="stable")
    waiting = todo[todo.missing > 0]
    ready_columns = [links.skill_column(), NOW, Column("builds_on", "Builds on")]
    waiting_columns = [links.skill_column(), Column("lacks", "First needs")]
    return "pathways/_ready.html", {
        "known": len(edges) > 0,
        "unmastered": len(todo),
        "ready": Table("ready", "Ready to learn", ready, ready_columns[: 3 if len(edges) else 2], per_page=6),
        "waiting": Table("waiting", "Not ready yet", waiting, waiting_columns, per_page=15),
    }


def _listed(edges: pd.DataFrame, skills: pd.Series) -> list[str | None]:
    """Each skill's prerequisites, in words."""
    names: dict[str, list[str]] = {}
    for before, after in zip(edges.before.tolist(), edges.after.tolist(), strict=True):
        names.setdefault(after, []).append(before)
    return ["; ".join(names[skill]) if skill in names else None for skill in skills.tolist()]


def ranking_panel(viewer: Viewer, person: pd.Series) -> Panel:
    run = filled_run(viewer, KIND)
    if not run or len(ranking := run.table("rankings", student=person.name)) < 2:
        return None
    ranking, shared = ranking.sort_values(["rank", "consensus_rank"]), run.summary["shared"]
    table = ranking_table(Links(viewer), ranking, shared)
    order = run.table("consensus", ["skill"], section=WHOLE_CLASS).skill
    followed = run.table("followers", student=person.name) if run.summary["pathways"] > 1 else None
    return "pathways/_ranking.html", {
        "shared": shared,
        "table": table,
        "chart": ranking_chart(ranking, table) if shared else None,
        "marked": ranking[ranking.marked].to_dict("records"),
        "missing": order[~order.isin(ranking.skill)].tolist(),
        "follows": None if followed is None else followed.to_dict("records")[0],
    }


def skill_panel(viewer: Viewer, skill: Skill) -> Panel:
    run = filled_run(viewer, KIND)
    if not run:
        return None
    graph = current_graph(viewer, run)
    graph = graph[(graph.state == SHOWN) & ((graph.before == skill.name) | (graph.after == skill.name))]
    graph = worded(Links(viewer), graph)
    firm = graph.tier.isin(PREREQUISITE_TIERS)
    place = run.table("consensus", section=WHOLE_CLASS, skill=skill.name).to_dict("records")
    return "pathways/_skill.html", {
        "place": place[0] if place and run.summary["shared"] else None,
        "places": run.summary["skills"],
        "firm": graph[firm].to_dict("records"),
        "others": graph[~firm].to_dict("records"),
    }


STUDENT_PANELS = [ready_panel, ranking_panel]
SKILL_PANELS = [skill_panel]
