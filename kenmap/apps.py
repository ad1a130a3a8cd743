"""Start-up of the site."""

from django.apps import AppConfig


class KenmapConfig(AppConfig):
    name = "kenmap"

    def ready(self) -> None:
        from kenmap import celery  # noqa: F401  Makes the app the one that tasks are published through.
