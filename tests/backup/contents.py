"""What these tests run inside an install: filling it, and reading all that it holds without the backup's own code."""

import hashlib
import json

from django.apps import apps
from django.conf import settings

from tests.support.courses import account
from tests.support.full_course import full_course
from tests.support.site import PASSWORD
from tutoring import audit

AWKWARD = "Zoë 李 🙂 'a' \"b\" \\N \\. \t,\r\n%s NULL "


def fill():
    course = full_course()
    audit.record(None, "", course, AWKWARD)
    course.jobs.create(kind="estimates", state="done", arguments={"z": [None, 1e-300, 2**60], AWKWARD: {}})
    course.students.create(code="the last key, which is then given up").delete()
    admin = account("admin")
    admin.set_password(PASSWORD)
    admin.save()


def show():
    rows = {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }
    files = {
        str(path.relative_to(settings.MEDIA_ROOT)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in settings.MEDIA_ROOT.rglob("*")
        if path.is_file()
    }
    print(json.dumps({"files": files, **rows}, default=str))
