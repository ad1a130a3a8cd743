"""Root URLs. Each feature has its own module."""

from django.urls import include, path

OUTSIDE = ("kenmap.health", "tutoring.accounts.urls", "tutoring.courses.urls", "analytics.api.urls")
IN_COURSE = (
    "tutoring.jobs.urls",
    "tutoring.uploads.urls",
    "tutoring.tagging.urls",
    "tutoring.records.urls",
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

urlpatterns = [
    *(path("", include(module)) for module in OUTSIDE),
    *(path("courses/<int:course>/", include(module)) for module in IN_COURSE),
]
