"""Root URLs. Each feature has its own module."""

from django.urls import include, path

in_course = [
    path("", include("tutoring.jobs.urls")),
    path("", include("analytics.runs.urls")),
    path("", include("analytics.estimates.urls")),
]

urlpatterns = [
    path("", include("tutoring.accounts.urls")),
    path("", include("tutoring.courses.urls")),
    path("courses/<int:course>/", include(in_course)),
]
