"""One session, turn by turn, and how its score adds up."""

from typing import Any

import numpy as np
import pandas as pd
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from analytics.columns import Links
from analytics.methods.dialogs.evidence import scoring_of
from analytics.methods.dialogs.scores import PUBLISHED, Weights, score_sessions
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.dialogs.load import PLACE, turns_frame
from tutoring.models import Dialog
from tutoring.web.pages import page, teacher_view
from tutoring.web.tables import Column, Table

SOURCES = {
    "grade": "an instructor's grade",
    "logged": "as the tutor logged it",
    "learnt": "Kenmap's, after learning from grades",
    "computed": "Kenmap's",
}
FLAGS = {
    "contradicts": "It contradicts the expected reply.",
    "number": "It gives another number or expression.",
    "repeats": "It only repeats what was asked or said.",
    "language": "It is not in English, so it is left out until it is graded.",
    "unexpected": "There is no expected reply to compare it with, so it is left out until it is graded.",
}
JUDGED = ["match", "source", "flag", "words", "covered", "missed"]


@result_view("dialogs", "Transcript", teacher_view)
def transcript(request: HttpRequest, viewer: Viewer, run: Run, pk: int) -> HttpResponse:
    dialog = get_object_or_404(Dialog.objects.select_related("student"), pk=pk, student__course=viewer.course)
    turns = turns_frame(viewer.course, dialog=pk)
    if turns.empty:
        raise Http404("No such session.")
    replies = judged(turns, run.table("replies", [*PLACE, *JUDGED], dialog=pk))
    weights, links = scoring_of(run.summary)[1], Links(viewer)
    scored = score_sessions(turns, replies, weights).dropna(subset="score")
    context = {
        "dialog": dialog,
        "turns": shown(turns, replies),
        "began": turns.time.dropna().min() if turns.time.notna().any() else None,
        "sums": [
            {
                "skills": [(name, links.cell(str(dialog.student.pk), name)) for name in row.skill.split("~~") if name],
                "score": row.score,
                "table": _parts(f"sum{number}", row, weights),
            }
            for number, row in enumerate(scored.itertuples(), 1)
        ],
    }
    return page(request, "dialogs/transcript.html", context)


def judged(turns: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """A run's replies under their index in `turns`, with the grades that have been given since."""
    replies = turns[[*PLACE, "grade"]].join(stored.set_index(PLACE)[JUDGED], on=PLACE, how="inner")
    return replies.assign(
        match=replies.grade.fillna(replies.match), source=replies.source.mask(replies.grade.notna(), "grade")
    )


def shown(turns: pd.DataFrame, replies: pd.DataFrame) -> list[dict[str, Any]]:
    """The turns as templates take them. A reply that has been judged has `reply`."""
    rows, judgements = turns.to_dict("index"), replies.to_dict("index")
    for index, turn in rows.items():
        turn["expected"] = _listed(turn["expected"])
        turn["open"] = turn["speaker"] == "student" and turn["kind"] != "closed"
        turn["grade"] = None if np.isnan(turn["grade"]) else turn["grade"]
        if reply := judgements.get(index):
            ours = reply["source"] in ("computed", "learnt", "")
            turn["reply"] = {
                "match": None if np.isnan(reply["match"]) else reply["match"],
                "source": SOURCES.get(reply["source"], ""),
                "flag": FLAGS.get(reply["flag"], "") if ours and not _overruled(reply) else "",
                "covered": _listed(reply["covered"]),
                "missed": _listed(reply["missed"]),
            }
    return list(rows.values())


def _overruled(reply: dict[str, Any]) -> bool:
    """Whether grades of like replies have made the matcher's objection untrue."""
    return reply["source"] == "learnt" and (reply["match"] >= 0.5 or reply["flag"] in ("language", "unexpected"))


def _listed(joined: str) -> list[str]:
    return [part.strip() for part in joined.split("~~") if part.strip()]


def _parts(name: str, session: Any, weights: Weights) -> Table:
    matched = session.replies - session.unscored
    labels = [
        f"Average match of {matched} {'reply' if matched == 1 else 'replies'}",
        f"Hints: {session.hints}",
        f"Prompts: {session.prompts}",
        f"Length: {session.verbosity:.0f} words a reply",
        "Kept between 0 and 100",
        "Total",
    ]
    rows = pd.DataFrame({"part": labels})
    for key, by, length in (("score", weights, session.earned_length), ("published", PUBLISHED, session.log_verbosity)):
        parts = [session.match, -by.hints * session.hints, -by.prompts * session.prompts, by.length * length]
        rows[key] = 100 * np.array([*parts, getattr(session, key) - sum(parts), getattr(session, key)])
    rows = rows[(rows.index != 4) | (rows[["score", "published"]].abs().max(axis=1) > 1e-6)]
    columns = [Column("part", "Part"), Column("score", "Score", "number"), Column("published", "Published", "number")]
    return Table(name, "How the score adds up", rows, columns, searchable=False)
