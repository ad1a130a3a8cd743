"""One student."""

import numpy as np
import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.bands import BANDS, UNSURE, band_counts, with_bands
from analytics.charts import INK, PERCENT_AXIS, QUIET, Chart, name_axis
from analytics.columns import Links, estimate_column
from analytics.estimates.analysis import CELL
from analytics.estimates.lists import skills_frame
from analytics.estimates.timeline import timeline
from analytics.models import Run
from analytics.panels import STUDENT_PANELS
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table


@result_view("estimates", "Student")
def student(request: HttpRequest, viewer: Viewer, run: Run, handle: str) -> HttpResponse:
    person = viewer.student(handle)
    cells = student_cells(viewer, run, person)
    known = cells.dropna(subset="estimate")
    context = {
        "person": person.to_dict(),
        "counts": band_counts(known.band.cat.codes, known.answers),
        "tested": int((known.answers > 0).sum()),
        "skills": len(cells),
        "chart": skills_chart(Links(viewer), handle, cells) if len(known) else None,
        "timeline": timeline(viewer, run, person),
        "panels": [panel for make in STUDENT_PANELS if (panel := make(viewer, person))],
    }
    return page(request, "estimates/student.html", context)


def student_cells(viewer: Viewer, run: Run, person: pd.Series) -> pd.DataFrame:
    """Every skill of the course, the student's strongest first, with `rank`, `band` and the class's `average`."""
    own = run.table("estimates", CELL[1:], student=person.name).astype({"skill": str})
    cells = skills_frame(viewer, run)[["skill", "unit", "average"]].merge(own, how="left")
    cells = cells.sort_values(["estimate", "skill"], ascending=[False, True])
    return with_bands(viewer.course, cells).assign(rank=cells.estimate.rank(ascending=False, method="min"))


def skills_chart(links: Links, handle: str, cells: pd.DataFrame) -> Chart:
    known = cells.dropna(subset="estimate")
    own = {
        "x": known.estimate,
        "y": known.skill,
        "mode": "markers",
        "showlegend": False,
        "error_x": {
            "array": known.high - known.estimate,
            "arrayminus": known.estimate - known.low,
            "color": "#9fb4c8",
            "thickness": 3,
            "width": 0,
        },
        "marker": {
            "size": 13,
            "symbol": np.where(known.answers > 0, "square", "circle"),
            "color": [BANDS[code].colour for code in known.band.cat.codes],
            "line": {"color": INK, "width": 1},
        },
        "customdata": known[["low", "high"]].to_numpy(),
        "text": known.band,
        "hovertemplate": "%{y}<br><b>%{x:.0%}</b>, likely %{customdata[0]:.0%} to %{customdata[1]:.0%}<br>%{text}"
        "<extra></extra>",
        "links": [links.cell(handle, skill) for skill in known.skill],
    }
    average = {
        "name": "Class average",
        "x": known.average,
        "y": known.skill,
        "mode": "markers",
        "marker": {"symbol": "line-ns", "size": 12, "line": {"color": INK, "width": 2}},
        "hovertemplate": "Class average %{x:.0%}<extra></extra>",
    }
    notes = [
        "No data yet" if pd.isna(row.estimate) else f"{row.estimate:.0%} · {_evidence(row.answers)}"
        for row in cells.itertuples()
    ]
    labels = {"x": [1.04] * len(cells), "y": cells.skill, "text": notes, "mode": "text", "textposition": "middle right"}
    labels |= {"cliponaxis": False, "showlegend": False, "hoverinfo": "skip", "textfont": {"color": QUIET}}
    columns = [
        Column("rank", "Rank", "count"),
        Column("skill", "Skill", link=lambda row: links.cell(handle, row["skill"])),
        estimate_column(),
        Column("answers", "Answers", "count", also=("band",)),
        Column("average", "Class average", "percent"),
    ]
    layout = {
        "xaxis": PERCENT_AXIS | {"side": "top", "range": [0, 1.04], "dtick": 0.25},
        "yaxis": name_axis(list(cells.skill), 30, range=[len(cells) - 0.5, -0.5]),
        "margin": {"r": 112, "t": 50},
        "legend": {"y": 1, "yref": "container", "yanchor": "top"},
    }
    table = Table("skills", "The student's skills", cells, columns, per_page=100)
    title = "Every skill, strongest first"
    return Chart("skills", title, _reading(known), [average, own, labels], table, layout, 64 + 24 * len(cells))


def _evidence(answers: float) -> str:
    return "predicted" if not answers else "1 answer" if answers == 1 else f"{answers:,.0f} answers"


def _reading(known: pd.DataFrame) -> str:
    clear = known[known.band.cat.codes != UNSURE]
    key = "Squares are measured, circles are predicted, and bars show the likely range. Choose one to see why."
    return f"Strongest in {clear.skill.iloc[0]}; weakest in {clear.skill.iloc[-1]}. {key}" if len(clear) > 1 else key
