"""The analysis that scores a course's dialogs. It runs before the estimates, which take its sessions as evidence."""

import pandas as pd
from django.conf import settings

from analytics.dialogs.evidence import dialog_settings
from analytics.methods.dialogs.evidence import scoring_of
from analytics.methods.dialogs.replies import KEPT, judge_replies
from analytics.methods.dialogs.scores import score_sessions, smooth
from analytics.runs.analysis import Result
from analytics.runs.inputs import Inputs
from tutoring.dialogs.load import PLACE, stored_turns

NO_DIALOGS = "The course has no tutoring dialogs or written answers yet."
OFFERED = 200  # Replies for grading. The list is made again after each grade.


def score_course(inputs: Inputs) -> Result:
    if not stored_turns(inputs.course).exists():
        return Result(summary={"why": NO_DIALOGS})
    inputs.progress(0.02, "Reading the dialogs")
    turns = inputs.turns
    if turns.empty:
        return Result(summary={"why": NO_DIALOGS})
    matcher, weights = scoring_of(dialog_settings(inputs.course))
    replies = judge_replies(
        turns, matcher, lambda share: inputs.progress(share, "Scoring the dialogs"), _known(inputs, matcher)
    )
    sessions = score_sessions(turns, replies, weights)
    sessions.insert(0, "dialog", sessions.pop("session").astype("int64"))
    levels = smooth(sessions, inputs.course.smoothing, weights)
    placed = turns[["student", *PLACE]].join(replies, how="inner")
    tables = {
        "sessions": sessions,
        "levels": levels,
        "students": _averages(levels, "student"),
        "skills": _averages(levels[levels.student.isin(inputs.enrolled)], "skill"),
        "replies": placed,
        "offered": placed[placed.worth > 0].nlargest(OFFERED, "worth"),
    }
    summary = {
        "sessions": len(sessions),
        "students": sessions.student.nunique(),
        "untagged": (sessions.skill == "").sum(),
        "replies": len(replies),
        "graded": (replies.source == "grade").sum(),
        "unscored": replies.flag[replies.match.isna()].value_counts().to_dict(),
    }
    return Result(tables, summary | dialog_settings(inputs.course))


def _averages(levels: pd.DataFrame, by: str) -> pd.DataFrame:
    groups = levels.groupby(by)
    means = groups[["score", "published", "match", "verbosity", "hints", "prompts"]].mean()
    return means.assign(sessions=groups.sessions.sum(), pairs=groups.size()).reset_index()


def _known(inputs: Inputs, matcher: str) -> pd.DataFrame | None:
    """The replies as they were last judged, if that was by the same matcher."""
    run = inputs.run("dialogs")
    same = run and run.tables and run.version == settings.VERSION and scoring_of(run.summary)[0] == matcher
    return run.table("replies", KEPT) if run and same else None
