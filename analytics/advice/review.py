"""The review list, and its buttons."""

import numpy as np
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from analytics.advice.concerns import leave_out, open_concerns, relabel
from analytics.advice.pages import optional_run
from analytics.advice.questions import readable
from analytics.models.reviews import Dismissal
from tutoring.access import Viewer
from tutoring.models import Question
from tutoring.web.pages import course_view, page, teacher_view
from tutoring.web.tables import Column, Table

# Below this many students, wrong labels mostly go unnoticed.
SMALL_CLASS = 100


@course_view
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """It opens without a run too, or a course whose last question was left out could never get it back."""
    run, questions = optional_run(request, viewer, "questions"), viewer.course.questions.order_by("name")
    concerns, ids = open_concerns(viewer, run), viewer.skill_ids

    def table(name: str, title: str, rows: object, columns: list[Column], buttons: str) -> Table:
        actions = [Column("", "What to do", template=f"advice/{buttons}.html")] if viewer.teaches else []
        return Table(name, title, rows, columns + actions, "None.")

    name = [Column("name", "Question")]
    dismissed = questions.filter(dismissals__isnull=False).distinct()
    context = {
        "run": run,
        "small": run and run.summary["students"] < SMALL_CLASS,
        "left_out": table(
            "left-out", "Left out", questions.filter(excluded=True).values("pk", "name"), name, "_put_back"
        ),
        "dismissed": table("dismissed", "Dismissed", dismissed.values("pk", "name"), name, "_reopen"),
    }
    if len(concerns):
        rows = readable(concerns).assign(
            suggested_pk=[ids.get(skill, 0) for skill in concerns.suggested_skill],
            times=np.exp(concerns.evidence.clip(upper=20)),
        )
        about = ("skill", "suggested_skill", "evidence", "strong", "weak", "answers")
        columns = [
            Column("question", "Question"),
            Column("concern", "Concern", template="advice/_concern.html", also=about),
        ]
        context["concerns"] = table("review", "To review", rows, columns, "_decide")
    return page(request, "advice/review.html", context)


@teacher_view
@require_POST
def decide(request: HttpRequest, viewer: Viewer, question: int) -> HttpResponse:
    stored = get_object_or_404(viewer.course.questions, pk=question)
    if outcome := _apply(stored, request.POST.get("action", ""), request.POST.get("skill", "")):
        messages.success(request, f"“{stored.name}” {outcome}")
    else:
        messages.error(request, "Nothing was changed: the page was out of date. Please try again.")
    return redirect("question-review", viewer.course.pk)


def _apply(question: Question, action: str, skill: str) -> str:
    """What became of the question, or nothing if the action cannot be taken."""
    if action in (f"dismiss-{concern}" for concern in Dismissal.Concern.values):
        question.dismissals.get_or_create(concern=action.removeprefix("dismiss-"))
        return "stays as it is, and will not be listed for this again."
    if action == "reopen":
        question.dismissals.all().delete()
        return "may be listed again."
    if action in ("leave-out", "put-back"):
        leave_out(question, action == "leave-out")
        return "is left out of the estimates." if action == "leave-out" else "counts in the estimates again."
    if action == "relabel" and (
        new := next((each for each in question.course.skills.all() if str(each.pk) == skill), None)
    ):
        old = " + ".join(question.skills.order_by("name").values_list("name", flat=True))
        relabel(question, new)
        return f"has moved from {old} to {new.name}. The estimates are being updated."
    return ""
