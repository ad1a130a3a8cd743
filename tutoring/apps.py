"""Start-up of the app."""

from django.apps import AppConfig


class TutoringConfig(AppConfig):
    name = "tutoring"

    def ready(self) -> None:
        from tutoring import tasks  # noqa: F401  Registers the kinds of job.
