"""The site's settings, on a throwaway data folder and with no broker."""

import atexit
import os
import shutil
import tempfile

folder = os.environ["KENMAP_DATA_DIR"] = tempfile.mkdtemp(prefix="kenmap-test-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

os.environ.pop("KENMAP_URL", None)

from kenmap.settings import *  # noqa: E402, F403
from kenmap.settings import DATABASES  # noqa: E402

SECRET_KEY = "for tests only"
ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1"]
CELERY_BROKER_URL = "memory://localhost/"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that the live server's threads each get a connection.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
    # Code that counts on an order that it did not ask for fails here every time, not on PostgreSQL now and then.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
