"""One edge: its evidence, and what an instructor can do about it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from analytics.columns import Links
from analytics.models import Run
from analytics.pathways.decisions import KIND, current_graph, decide
from analytics.pathways.wording import worded
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.models import Skill
from tutoring.web.forms import LongSelect
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted, submit

VERDICTS = {
    "accept": (True, "{after} now needs {before}, whatever later answers show."),
    "reject": (False, "The link from {before} to {after} is rejected, whatever later answers show."),
    "reset": (None, "The link from {before} to {after} is left to the answers again."),
}


class EdgeForm(forms.Form):
    before: forms.Field = forms.ModelChoiceField(
        None, widget=LongSelect, label="A student must first have", empty_label="Choose a skill"
    )
    after: forms.Field = forms.ModelChoiceField(
        None, widget=LongSelect, label="Before they can learn", empty_label="Choose a skill"
    )

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any
        for field in self.fields.values():
            field.queryset = viewer.course.skills.order_by(Lower("name"))


def _skills(viewer: Viewer, *keys: int) -> list[Skill]:
    return [get_object_or_404(viewer.course.skills, pk=pk) for pk in keys]


@result_view(KIND, "Link between skills")
def edge(request: HttpRequest, viewer: Viewer, run: Run, before: int, after: int) -> HttpResponse:
    first, then = _skills(viewer, before, after)
    graph = current_graph(viewer, run)
    rows = worded(Links(viewer), graph[(graph.before == first.name) & (graph.after == then.name)])
    lifts = run.table("enablers", enabler=first.name, skill=then.name)
    context = {
        "before": first,
        "after": then,
        "edge": next(iter(rows.fillna({"found_as": ""}).to_dict("records")), None),
        "lift": next(iter(lifts.to_dict("records")), None),
    }
    return page(request, "pathways/_evidence.html" if "brief" in request.GET else "pathways/edge.html", context)


def _record(request: HttpRequest, viewer: Viewer, before: Skill, after: Skill, verdict: str) -> HttpResponse:
    accepted, message = VERDICTS[verdict]
    decide(viewer, before, after, accepted)
    messages.success(request, message.format(before=before, after=after))
    return redirect("prerequisites", viewer.course.pk)


@teacher_view
@require_POST
def decide_edge(request: HttpRequest, viewer: Viewer, before: int, after: int) -> HttpResponse:
    first, then = _skills(viewer, before, after)
    verdict = request.POST.get("verdict", "")
    if verdict not in VERDICTS:
        raise BadRequest("Choose to confirm, reject or reset the link.")
    try:
        return _record(request, viewer, first, then, verdict)
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect("edge", viewer.course.pk, before, after)


@teacher_view
def add_edge(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = EdgeForm(viewer, posted(request), initial=request.GET.dict())
    back = reverse("prerequisites", args=[viewer.course.pk])
    if done := submit(form, lambda: _record(request, viewer, verdict="accept", **form.cleaned_data)):
        return done
    lede = "Yours stays whatever later answers show. A link found in the answers that runs against it is set aside."
    context = {"title": "Add a prerequisite", "lede": lede, "form": form, "submit": "Add", "back": back}
    return page(request, "form.html", context)
