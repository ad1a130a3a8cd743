"""The Celery app that workers and the site share."""

import os

from celery import Celery
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kenmap.settings")
TRANSPORT_ALIASES["sqla"] = "kenmap.broker:Transport"

app = Celery("kenmap")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
