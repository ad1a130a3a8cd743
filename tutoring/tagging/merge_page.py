"""The page that merges two skills, or two students."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tutoring.access import Viewer
from tutoring.records.editing import list_name
from tutoring.tagging.merging import MODELS, queue_merge
from tutoring.web.forms import LongSelect
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted

LEDES = {
    "skill": "The first skill's questions, dialogs and materials go to the second. Its name still works in files.",
    "student": "For one student under two IDs. All their work goes to the second, and files may use either ID.",
}


class MergeForm(forms.Form):
    source = forms.TypedChoiceField(label="Merge", coerce=int, widget=LongSelect)
    target = forms.TypedChoiceField(
        label="Into", coerce=int, widget=LongSelect, help_text="This one stays. A merge cannot be undone."
    )

    def __init__(self, names: dict[int, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.choices = [("", "Choose"), *names.items()]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["source"] == self.cleaned_data["target"]:
            self.add_error("target", "Choose two different ones.")


@teacher_view
def merge(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    if kind == "student":
        people = viewer.people
        names = dict(people.code.where(people["name"] == "", people["name"] + " (" + people.code + ")").items())
    else:
        names = dict(viewer.course.skills.order_by("name").values_list("pk", "name"))
    form = MergeForm(names, posted(request), initial={"source": request.GET.get("source")})
    back = reverse(list_name(kind), args=[viewer.course.pk])
    if form.is_valid():
        queue_merge(viewer.user, *(MODELS[kind].objects.get(pk=form.cleaned_data[name]) for name in form.fields))  # type: ignore[type-var]
        messages.success(request, f"The two {kind}s are being merged. It takes a moment.")
        return redirect(back)
    context = {"title": f"Merge two {kind}s", "lede": LEDES[kind], "form": form, "back": back, "submit": "Merge"}
    return page(request, "form.html", context | {"dangerous": True})
