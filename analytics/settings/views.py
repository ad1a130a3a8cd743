"""The settings page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from analytics.methods.estimators import DEFAULT_METHOD
from analytics.settings.forms import SettingsForm
from analytics.settings.rules import SETTINGS, change_settings
from tutoring.access import Viewer
from tutoring.consent import CONSENTING
from tutoring.courses.earlier import earlier_choices
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted, submit


@teacher_view
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    course = viewer.course
    initial = {name: getattr(course, name) for name in SETTINGS}
    initial |= {"method": course.method or DEFAULT_METHOD, "earlier": list(course.earlier.all())}
    form = SettingsForm(posted(request), initial=initial, choices=earlier_choices(viewer.user, course))
    if submit(form, lambda: change_settings(viewer.user, course, **form.cleaned_data)):
        messages.success(request, "The settings are saved.")
        return redirect("course-settings", course.pk)
    context = {
        "form": form,
        "students": course.students.count(),
        "consenting": course.students.filter(CONSENTING).count(),
        "learners": course.later.count(),
    }
    return page(request, "settings/settings.html", context)
