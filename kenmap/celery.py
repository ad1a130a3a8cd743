"""The Celery app that workers and the site share."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kenmap.settings")

app = Celery("kenmap")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
