"""The charts of the research page."""

import pandas as pd

from analytics.charts import ACCENT, PERCENT_AXIS, SERIES, Chart, name_axis
from analytics.dialogs.sessions import Filters
from analytics.methods.dialogs.regression import correlation
from tutoring.access import Viewer
from tutoring.web.tables import Column, Table

NAMES = {
    "post": "Post-test",
    "pre": "Pre-test",
    "match": "Match",
    "hints": "Hints",
    "prompts": "Prompts",
    "log_verbosity": "ln(1 + words)",
    "verbosity": "Words",
    "sessions": "Sessions",
    "score": "Kenmap's score",
    "published": "Published score",
    "interpretable": "Interpretable weights",
}
SHARE_AXIS = {"tickformat": ".0%", "title": {"text": "Share of the post-test explained (R²)"}, "rangemode": "tozero"}


def precise(key: str, title: str) -> Column:
    return Column(key, title, "number", template="dialogs/_precise.html")


FIT = [
    precise("training", "R², training"),
    precise("cross_validated", "R², 10-fold"),
    Column("pairs", "Pairs", "count"),
]
PEARSON = [
    Column("r", "r", "number"),
    Column("p", "p", "number", template="dialogs/_p.html"),
    Column("n", "n", "count"),
]
FITS = (("cross_validated", "New students (10-fold)"), ("training", "Training"))


def fits(rows: pd.DataFrame) -> Chart:
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": rows[key],
            "y": rows.model,
            "marker": {"color": ACCENT, "pattern": {"shape": pattern}},
            "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
        }
        for (key, name), pattern in zip(FITS, ("", "/"), strict=True)
    ]
    share = rows.set_index("model").cross_validated.clip(lower=0)
    reading = "There are too few pairs to test the dialogs on new students."
    if pd.notna(share["Tutoring only"]):
        reading = f"For new students, dialogs explain {share['Tutoring only']:.0%} of the differences in the post-test."
    if share.notna().all():
        reading += f" The pre-test explains {share['Pre-test only']:.0%}, and both together {share['Combined']:.0%}."
    table = Table("regressions", "Regressions", rows, [Column("model", "Predictors"), *FIT])
    layout = {"xaxis": SHARE_AXIS, "yaxis": name_axis(list(rows.model), autorange="reversed")}
    return Chart("fits", "Do dialogs foretell the post-test?", reading, traces, table, layout, 260)


def importance(rows: pd.DataFrame) -> Chart:
    rows = rows.replace({"predictor": NAMES})
    measures = {"lmg": "LMG", "pratt": "Pratt", "interpretable": "Interpretable", "beta": "β"}
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": measures[key],
            "x": rows[key],
            "y": rows.predictor,
            "marker": {"color": SERIES[5], "pattern": {"shape": pattern}},
            "error_x": {"array": rows[f"{key}_high"] - rows[key], "arrayminus": rows[key] - rows[f"{key}_low"]},
            "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
        }
        for key, pattern in (("lmg", ""), ("pratt", "/"))
    ]
    top = rows.loc[rows.lmg.idxmax()]
    reading = f"The largest share, {top.lmg:.0%}, goes to “{top.predictor}”. Lines show 90% intervals."
    columns = [
        precise(key + end, title + word)
        for key, title in measures.items()
        for end, word in (("", ""), ("_low", " from"), ("_high", " to"))
    ]
    table = Table("importance", "Relative importance", rows, [Column("predictor", "Feature"), *columns])
    layout = {"xaxis": SHARE_AXIS, "yaxis": name_axis(list(rows.predictor), autorange="reversed")}
    return Chart("importance", "Which features matter?", reading, traces, table, layout, 260)


def rates(rows: pd.DataFrame, in_use: float) -> Chart:
    traces = [
        {
            "name": name,
            "x": rows.rate,
            "y": rows[key],
            "mode": "lines+markers",
            "line": {"dash": dash, "color": ACCENT},
            "hovertemplate": "λ = %{x}: %{y:.3f}<extra></extra>",
        }
        for (key, name), dash in zip(FITS, ("solid", "dot"), strict=True)
    ]
    fit = rows.set_index("rate").cross_validated.dropna()
    reading = f"λ is the weight of the newest session in the moving average. This course uses {in_use:g}."
    if len(fit) and fit.max() - fit.min() < 0.005:
        reading += " It makes next to no difference here."
    elif len(fit):
        reading += f" The best fit, {fit.max():.3f} against {fit[in_use]:.3f}, is at {fit.idxmax():g}."
    table = Table("rates", "Fit by update rate", rows, [Column("rate", "λ", "number"), *FIT], searchable=False)
    layout = {"xaxis": {"title": {"text": "λ"}, "dtick": 0.1}, "yaxis": SHARE_AXIS | {"title": {"text": "R²"}}}
    return Chart("rates", "How much should the newest session count?", reading, traces, table, layout)


def students(viewer: Viewer, rows: pd.DataFrame) -> Chart:
    rows, links = viewer.label(rows), Filters(viewer)
    trace = {
        "x": rows.score,
        "y": rows.post,
        "text": rows.student,
        "mode": "markers",
        "marker": {"color": ACCENT, "opacity": 0.7 if len(rows) < 200 else 0.3},
        "hovertemplate": "%{text}<br>Dialogs %{x:.0%}, post-test %{y:.0%}<extra></extra>",
        "links": [links.student(handle) for handle in rows.handle],
    }
    r = correlation(rows.score, rows.post)["r"]
    reading = "Each point is a student, averaged over skills."
    reading += f" Dialog score and post-test correlate at r = {r:.2f}." if pd.notna(r) else ""
    columns = [Column(key, NAMES[key], "percent") for key in ("score", "published", "pre", "post")]
    columns = [links.student_column(), Column("skills", "Skills", "count"), *columns]
    layout = {
        "xaxis": PERCENT_AXIS | {"title": {"text": "Dialog score"}},
        "yaxis": PERCENT_AXIS | {"title": {"text": "Post-test"}},
    }
    table = Table("students", "Students", rows, columns, per_page=15)
    return Chart("students", "Student by student", reading, [trace], table, layout)
