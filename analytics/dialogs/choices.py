"""What a course chooses: how dialogs are scored, what the research leaves out, and whether to take refitted weights."""

from dataclasses import asdict
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from analytics.dialogs.evidence import dialog_settings, stored_settings
from analytics.dialogs.research import exclusions_of
from analytics.methods.dialogs.replies import MATCHERS
from analytics.methods.dialogs.scores import LIMITS, PUBLISHED
from analytics.runs.store import filled_run
from tutoring import audit, jobs
from tutoring.access import Viewer, taught_courses
from tutoring.changes import data_changed
from tutoring.models import Course, DialogSettings, Skill
from tutoring.web.pages import course_view, teacher_view
from tutoring.web.submit import posted


def _weight(name: str, label: str) -> forms.FloatField:
    note = f"From 0 to {LIMITS[name]}. Leave it empty for the standard, {getattr(PUBLISHED, name)}."
    return forms.FloatField(label=label, min_value=0, max_value=LIMITS[name], required=False, help_text=note)


class ScoringForm(forms.Form):
    matcher = forms.ChoiceField(
        choices=MATCHERS.items(),
        widget=forms.RadioSelect,
        help_text="For replies without a logged match. Only Kenmap's sees a negation or a wrong number, and learns.",
    )
    hints = _weight("hints", "What a hint takes off")
    prompts = _weight("prompts", "What a prompt takes off")
    length = _weight("length", "Weight of a matching reply's length")


class ExclusionsForm(forms.Form):
    fastest_seconds = forms.FloatField(
        label="Leave out students who answered a test faster than this",
        min_value=0,
        help_text="In seconds a question, by the student's median in either test. The paper used 5. 0 keeps everyone.",
    )
    needs_pre_test = forms.BooleanField(label="Leave out dialogs that have no pre-test", required=False)
    skills = forms.TypedMultipleChoiceField(
        label="Skills to leave out", coerce=int, widget=forms.CheckboxSelectMultiple, required=False
    )
    phases = forms.MultipleChoiceField(label="Phases to leave out", widget=forms.CheckboxSelectMultiple, required=False)


class AdoptForm(forms.Form):
    course = forms.ModelChoiceField(Course.objects.none(), label="Use them in", empty_label=None)


@teacher_view
def scoring(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    now = dialog_settings(viewer.course)["dialogs"]
    form = ScoringForm(posted(request), initial={"matcher": now["matcher"], **now["weights"]})
    if form.is_valid():
        weights = {name: form.cleaned_data[name] for name in LIMITS if form.cleaned_data[name] is not None}
        _rescore(viewer, viewer.course, matcher=form.cleaned_data["matcher"], weights=weights)
        messages.success(request, "Saved. The dialogs are being scored again.")
        return redirect("dialogs", viewer.course.pk)
    lede = "A session's score is its match, less its hints and prompts, plus a little for length. Points run to 1."
    return _form_page(request, viewer, form, "dialogs", title="How dialogs are scored", lede=lede)


@course_view
def exclusions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Researchers may choose too: this changes one analysis, and neither data nor any score."""
    course, run = viewer.course, filled_run(viewer, "dialog-research")
    initial = asdict(exclusions_of(course)) | {"skills": stored_settings(course).exclusions.get("skills", [])}
    form = ExclusionsForm(posted(request), initial=initial)
    skills = Skill.objects.filter(course=course, topics__isnull=False).distinct().order_by("name")
    phases = sorted({*(run.summary["phases"] if run else []), *initial["phases"]})
    for name, choices in (("skills", list(skills.values_list("pk", "name"))), ("phases", [(p, p) for p in phases])):
        cast(forms.ChoiceField, form.fields[name]).choices = choices
        if not choices:
            del form.fields[name]
    if form.is_valid():
        with transaction.atomic():
            DialogSettings.objects.update_or_create(course=course, defaults={"exclusions": form.cleaned_data})
            audit.record(viewer.user, "settings", course, "What the dialog research leaves out")
            jobs.enqueue("dialog-research", course, viewer.user)
        return redirect("dialog-research", course.pk)
    lede = "This changes the dialog research for every member of the course. Scores and estimates stay as they are."
    return _form_page(request, viewer, form, "dialog-research", title="What the research leaves out", lede=lede)


@teacher_view
def adopt(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    run = filled_run(viewer, "dialog-research")
    if run is None or "weights" not in run.tables or not (refitted := run.table("weights").iloc[1]).wins:
        return render(request, "dialogs/no_weights.html")
    weights = {name: round(float(refitted[name]), 4) for name in LIMITS}
    form = AdoptForm(posted(request), initial={"course": viewer.course})
    cast(forms.ModelChoiceField, form.fields["course"]).queryset = taught_courses(viewer.user).order_by("name")
    if form.is_valid():
        _rescore(viewer, form.cleaned_data["course"], weights=weights)
        messages.success(request, f"{form.cleaned_data['course']} now scores dialogs with the refitted weights.")
        return redirect("dialog-research", viewer.course.pk)
    lede = (
        "A hint would take off {hints:.3f} and a prompt {prompts:.3f}, and length would weigh {length:.3f}. The "
        "course's dialog scores and estimates are then worked out again."
    ).format(**weights)
    words = {"title": "Use the refitted weights", "lede": lede, "submit": "Use them"}
    return _form_page(request, viewer, form, "dialog-research", **words)


@transaction.atomic
def _rescore(viewer: Viewer, course: Course, **chosen: Any) -> None:
    DialogSettings.objects.update_or_create(course=course, defaults=chosen)
    audit.record(viewer.user, "settings", course, "How dialogs are scored")
    data_changed(course)


def _form_page(request: HttpRequest, viewer: Viewer, form: forms.Form, back: str, **words: str) -> HttpResponse:
    return render(request, "form.html", {"form": form, "back": reverse(back, args=[viewer.course.pk]), **words})
