"""Start-up of the site."""

from django.apps import AppConfig


class KenmapConfig(AppConfig):
    name = "kenmap"

    def ready(self) -> None:
        from kenmap import celery  # noqa: F401  Every process that queues a job needs the app's settings.
