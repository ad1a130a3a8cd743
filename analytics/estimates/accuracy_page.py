"""The Accuracy page."""

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.charts import ACCENT, PERCENT_AXIS, QUIET, SERIES, Chart
from analytics.estimates.accuracy import TITLES, verdict
from analytics.methods.evaluation import CLASS_AVERAGE
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "x"]


@result_view("accuracy", "Accuracy")
def accuracy(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    method, summary = run.settings["method"], run.table("accuracy")
    skills = sorted(run.table("errors_by_skill", ["skill"]).skill.unique())
    skill = request.GET.get("skill", "") if request.GET.get("skill") in skills else ""
    errors = run.table("errors_by_skill", skill=skill) if skill else run.table("errors")
    columns = [
        Column("method", "Method"),
        Column("error", "Typical miss", "percent"),
        Column("removed", "Squared error removed", "percent"),
        Column("low", "90% interval: from", "percent"),
        Column("high", "to", "percent"),
        Column("cold", "Removed in untested skills", "percent"),
    ]
    context = {
        "verdict": verdict(summary, method),
        "method": TITLES[method],
        "own": summary.set_index("method").loc[method].to_dict(),
        "skills": skills,
        "skill": skill,
        "errors": error_chart(errors, method, skill),
        "calibration": calibration_chart(run.table("calibration", method=method)),
        "methods": Table("methods", "Methods compared", _titled(summary.sort_values("error")), columns),
    }
    return page(request, "estimates/accuracy.html", context)


def error_chart(errors: pd.DataFrame, method: str, skill: str = "") -> Chart:
    traces = [
        {
            "name": title,
            "x": rows.answers.astype(str),
            "y": 100 * rows.error,
            "mode": "lines+markers",
            "marker": {"symbol": symbol, "size": 8},
            "line": {
                "width": 4 if name == method else 1.5,
                "color": QUIET if name == CLASS_AVERAGE else colour,
                "dash": "dot" if name == CLASS_AVERAGE else "solid",
            },
            "hovertemplate": "%{fullData.name}: misses by %{y:.1f} points<extra></extra>",
        }
        for (name, title), colour, symbol in zip(TITLES.items(), SERIES, SYMBOLS, strict=False)
        if len(rows := errors[errors.method == name])
    ]
    columns = [
        Column("method", "Method"),
        Column("answers", "Answers known", "count"),
        Column("error", "Typical miss", "percent"),
        Column("cases", "Comparisons", "count"),
    ]
    return Chart(
        "errors",
        f"How far off, as answers come in: {skill or 'all skills'}",
        "Lower is better. The thick line is this course's method; at 0 the student has not been tested on the skill.",
        traces,
        Table("errors", "Error by method and number of answers", _titled(errors), columns),
        {
            "xaxis": {"type": "category", "title": {"text": "The student's answers in the skill so far"}},
            "yaxis": {"title": {"text": "Typical miss, in points"}},
        },
        height=400,
    )


def calibration_chart(bins: pd.DataFrame) -> Chart:
    gap = ((bins.estimate - bins.observed).abs() * bins.cases).sum() / bins.cases.sum()
    diagonal = {"x": [0, 1], "y": [0, 1], "mode": "lines", "line": {"color": QUIET, "dash": "dot", "width": 1}}
    points = {
        "x": bins.estimate,
        "y": bins.observed,
        "customdata": bins.cases,
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 6 + 16 * (bins.cases / bins.cases.max()) ** 0.5},
        "hovertemplate": "Estimated %{x:.0%}, then scored %{y:.0%} (%{customdata:,} cases)<extra></extra>",
    }
    columns = [
        Column("estimate", "Estimated", "percent"),
        Column("observed", "Then scored", "percent"),
        Column("cases", "Comparisons", "count"),
    ]
    return Chart(
        "calibration",
        "Does 70% mean 70%?",
        f"Dots on the line mean that students went on to score what was estimated. They lie {100 * gap:.1f} points "
        "from it on average. Larger dots hold more cases.",
        [diagonal | {"hoverinfo": "skip"}, points],
        Table("calibration", "Calibration", bins, columns),
        {
            "showlegend": False,
            "xaxis": PERCENT_AXIS | {"title": {"text": "Estimated"}},
            "yaxis": PERCENT_AXIS | {"title": {"text": "Then scored"}},
        },
        height=400,
    )


def _titled(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(method=frame.method.map(TITLES))
