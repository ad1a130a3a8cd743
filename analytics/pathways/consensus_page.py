"""The order in which the class, or one section, masters its skills."""

from urllib.parse import urlencode

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.charts import ACCENT, Chart, name_axis
from analytics.columns import Links
from analytics.methods.consensus.doubt import FEWEST_STUDENTS
from analytics.methods.consensus.tables import WHOLE_CLASS
from analytics.models import Run
from analytics.pathways.bump_chart import MOST_LINES, bump_chart
from analytics.pathways.decisions import KIND
from analytics.pathways.order import visible_sections
from analytics.pathways.places import numbered, place_axis
from analytics.pathways.published import PUBLISHED
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.people import natural_key
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table


@result_view(KIND, "Class order")
def consensus(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    groups = run.table("agreement", section=visible_sections(viewer)).sort_values("section", key=natural_key)
    section = request.GET.get("section", WHOLE_CLASS)
    section = section if section in set(groups.section) else WHOLE_CLASS
    summary = groups[groups.section == section].to_dict("records")[0]
    links, order = Links(viewer), run.table("consensus", section=section)
    sections = groups[groups.section != WHOLE_CLASS]
    context = {
        "summary": summary,
        "section": section,
        "section_names": sections.section.tolist(),
        "too_few": summary["students"] < FEWEST_STUDENTS,
        "pathways": run.summary["pathways"],
        "long": len(order) > MOST_LINES,
        "order": order_chart(links, order),
        "sections": _sections_table(sections),
    }
    if section == WHOLE_CLASS and summary["shared"]:
        follow = request.GET.get("follow", "")
        context |= {
            "bump": bump_chart(links, run.table("history"), order, follow),
            "periods": run.summary["periods"],
            "follow": follow,
            "skills": sorted(order.skill, key=str.casefold),
        }
    if request.GET.get("download") == "rankings":
        columns = [Column(key, key) for key in PUBLISHED["rankings"].columns]
        context["rankings"] = Table("rankings", "Rankings", viewer.label(run.table("rankings")), columns)
    return page(request, "pathways/consensus.html", context)


def order_chart(links: Links, order: pd.DataFrame) -> Chart:
    trace = {
        "x": order["rank"],
        "y": order.skill,
        "mode": "markers",
        "marker": {"size": 9, "color": ACCENT},
        "error_x": {
            "array": order.high - order["rank"],
            "arrayminus": order["rank"] - order.low,
            "color": "#9fb4c8",
            "thickness": 5,
            "width": 0,
        },
        "customdata": order[["low", "high"]].to_numpy(),
        "hovertemplate": "%{y}<br><b>Place %{x}</b>, likely %{customdata[0]} to %{customdata[1]}<extra></extra>",
        "links": [links.skill(name) for name in order.skill],
    }
    columns = [
        Column("rank", "Place", "count"),
        links.skill_column(),
        Column("low", "Likely from", "count"),
        Column("high", "Likely to", "count"),
        Column("average", "Average score", "percent"),
        Column("students", "Students", "count"),
    ]
    layout = {
        "xaxis": place_axis(len(order), side="top"),
        "yaxis": name_axis(list(order.skill), range=[len(order) - 0.5, -0.5], showgrid=True, ticktext=numbered(order)),
    }
    reading = (
        f"{order.skill.iloc[0]} comes first, and {order.skill.iloc[-1]} last. "
        "Bars show the likely range of places: where two overlap, the skills could well swap."
    )
    table = Table("order", "The order of skills", order, columns, per_page=100)
    height = 70 + (22 if len(order) <= MOST_LINES else 17) * len(order)
    return Chart("order", "The order, strongest first", reading, [trace], table, layout, height)


def _sections_table(sections: pd.DataFrame) -> Table:
    columns = [
        Column("section", "Section", link=lambda row: f"?{urlencode({'section': row['section']})}"),
        Column("students", "Students", "count"),
        Column("shared", "Shares an order", "flag"),
        Column("agreement", "Agreement", "percent", also=("disagreements", "lower_bound", "proved")),
    ]
    return Table("sections", "Sections", sections, columns, per_page=12)
