"""The site: settings, root URLs, the Celery app and the launcher."""

__version__ = "0.1.0"
