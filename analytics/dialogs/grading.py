"""Grading replies, starting with those that teach the matcher most."""

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from analytics.dialogs.transcript import judged, shown
from analytics.methods.dialogs.replies import in_context
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring import audit
from tutoring.access import Viewer
from tutoring.changes import data_changed
from tutoring.dialogs.load import PLACE, stored_turns, turns_frame
from tutoring.models import ReplyGrade
from tutoring.web.pages import page, teacher_view

AT_A_TIME = 10


class GradeForm(forms.Form):
    value = forms.FloatField(min_value=0, max_value=1, required=False)


@result_view("dialogs", "Replies to grade", teacher_view)
def grading(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    offered = run.table("offered")
    done = set(ReplyGrade.objects.filter(dialog__in=offered.dialog.tolist()).values_list(*PLACE, "text"))
    turns = turns_frame(viewer.course, dialog__in=offered.dialog.head(AT_A_TIME + len(done)).tolist())
    order = turns[PLACE].reset_index().pipe(offered[PLACE].merge).set_index("index").index
    waiting = in_context(turns).reindex(order).dropna(subset="text").loc[lambda rows: rows.grade.isna()].head(AT_A_TIME)
    replies = turns.loc[waiting.index].assign(**waiting[["asked", "heard", "expected"]])
    context = {"turns": shown(replies, judged(replies, offered)), "summary": run.summary}
    return page(request, "dialogs/grading.html", context)


@teacher_view
@require_POST
@transaction.atomic
def grade(request: HttpRequest, viewer: Viewer, pk: int, position: int) -> HttpResponse:
    """An empty value takes the grade away."""
    turn = stored_turns(viewer.course).filter(dialog=pk, position=position).order_by("upload", "pk").last()
    if turn is None or turn.speaker != "student" or turn.kind == "closed":
        raise Http404("No such reply.")
    form = GradeForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("A grade is a number from 0 to 1.")
    value = form.cleaned_data["value"]
    if value is None:
        ReplyGrade.objects.filter(dialog=pk, position=position).delete()
    else:
        given = {"text": turn.text, "value": value}
        ReplyGrade.objects.update_or_create(dialog_id=pk, position=position, defaults=given)
    audit.record(viewer.user, "grade", viewer.course, "A reply in a dialog")
    data_changed(viewer.course)
    if request.headers.get("HX-Target", "").startswith("grade-"):
        graded = {"dialog": pk, "position": position, "grade": value, "graded_here": value is not None}
        return render(request, "dialogs/_grade.html", {"turn": graded, "alone": True})
    return redirect(f"{reverse('transcript', args=[viewer.course.pk, pk])}#turn-{position}")
