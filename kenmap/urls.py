"""Root URLs. Each feature has its own module."""

from django.urls import include, path

from tutoring.features import present

in_course = present(
    "tutoring.jobs.urls",
    "tutoring.uploads.urls",
    "tutoring.tagging.urls",
    "tutoring.records.urls",
    "tutoring.dialogs.urls",
    "tutoring.materials.urls",
    "analytics.runs.urls",
    "analytics.advice.urls",
    "analytics.estimates.urls",
    "analytics.pathways.urls",
    "analytics.dialogs.urls",
    "analytics.reports.urls",
    "analytics.privacy.urls",
    "analytics.settings.urls",
)
outside = present("kenmap.health", "tutoring.accounts.urls", "tutoring.courses.urls", "analytics.api.urls")

urlpatterns = [
    *(path("", include(module)) for module in outside),
    *(path("courses/<int:course>/", include(module)) for module in in_course),
]
