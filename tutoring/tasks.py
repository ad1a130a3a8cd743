"""This app's kinds of job."""

from tutoring.jobs import task  # noqa: F401  Registers the Celery task.
