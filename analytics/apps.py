"""Start-up of the app."""

from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics import tasks  # noqa: F401  Registers the kinds of job.
        from tutoring.features import present

        present(
            "tutoring.uploads.tasks",
            "tutoring.tagging.tasks",
            "tutoring.records.tasks",
            "tutoring.courses.tasks",
            "tutoring.dialogs.tasks",
            "tutoring.materials.tasks",
            "analytics.dialogs.tasks",
            "analytics.privacy.tasks",
            "analytics.reports.tasks",
            "analytics.api.tasks",
        )
