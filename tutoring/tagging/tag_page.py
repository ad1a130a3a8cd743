"""The page that tags many questions at once."""

import pandas as pd
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from tutoring.access import Viewer
from tutoring.models import Course, Question, Skill
from tutoring.tagging import rules
from tutoring.web.counts import names_of
from tutoring.web.downloads import csv_download
from tutoring.web.forms import LongSelect
from tutoring.web.pages import page, teacher_view

PER_PAGE = 100


class Filters(forms.Form):
    show = forms.ChoiceField(choices={"untagged": "Without a skill", "all": "All questions"}, required=False)
    quiz = forms.ChoiceField(required=False, widget=LongSelect)
    search = forms.CharField(label="Name contains", required=False)

    def questions(self, course: Course, missing: int) -> QuerySet[Question]:
        quizzes = course.questions.exclude(assessment="").order_by("assessment").values_list("assessment", flat=True)
        self.fields["quiz"].choices = [("", "All"), *((name, name) for name in quizzes.distinct())]  # type: ignore[attr-defined]
        self.data = {"show": "untagged" if missing else "all"} | dict(self.data.items())
        self.is_valid()
        chosen = self.cleaned_data
        rows = course.questions.all() if chosen.get("show") == "all" else rules.untagged(course)
        tests = {"assessment": chosen.get("quiz"), "name__icontains": chosen.get("search")}
        return rows.filter(**{name: value for name, value in tests.items() if value}).order_by("pk")


@teacher_view
def tagging(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    course, untagged = viewer.course, rules.untagged(viewer.course)
    filters, missing = Filters(request.GET), untagged.count()
    questions = filters.questions(course, missing)
    if request.method == "POST":
        try:
            count = _tag(request, course, questions)
            messages.success(request, f"Questions changed: {count:,}. The results follow by themselves.")
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
        return redirect("map", course.pk) if missing and not untagged.exists() else redirect(request.get_full_path())
    shown = Paginator(questions, PER_PAGE).get_page(request.GET.get("page"))
    rows = course.questions.filter(pk__in=[question.pk for question in shown]).order_by("pk")
    context = {
        "filters": filters,
        "missing": missing,
        "quizzes": untagged.exclude(assessment="").values("assessment").distinct().count(),
        "shown": shown,
        "rows": rows.annotate(skill=names_of(Skill.objects.all(), "questions")),
        "skills": course.skills.order_by("name").values_list("name", flat=True),
    }
    return page(request, "tagging/tagging.html", context)


def _tag(request: HttpRequest, course: Course, questions: QuerySet[Question]) -> int:
    action, skill = request.POST.get("action"), request.POST.get("skill", "").replace("\0", "").strip()
    if action == "quizzes":
        return rules.tag_by_quiz(course)
    if "every" not in request.POST:
        ticked = forms.ModelMultipleChoiceField(course.questions.all(), required=False)
        questions = ticked.clean(request.POST.getlist("question"))
    pks = list(questions.values_list("pk", flat=True))
    if not pks or not (skill or action == "clear"):
        raise ValidationError("Tick some questions, and name their skill.")
    return rules.tag(course, dict.fromkeys(pks, "" if action == "clear" else skill), keep=action == "add")


@teacher_view
def skill_map(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    """Every question with its skills so far, to fill in and upload."""
    rows = viewer.course.questions.order_by("pk", "skills__name").values_list("name", "skills__name", "skills__unit")
    return csv_download(request, pd.DataFrame(list(rows), columns=["question", "skill", "unit"]), "skill-map")
