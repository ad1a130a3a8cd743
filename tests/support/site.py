"""The real `serve`, with real workers, on a data folder, database and broker of its own."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import requests

from tests.support.services import PATIENCE_SECONDS, Redis, new_database, on_postgresql, on_redis, wait_for

# CI sets KENMAP_TEST_COMMAND to try an installed `kenmap`.
INSTALLED = os.environ.get("KENMAP_TEST_COMMAND")
KENMAP = [INSTALLED] if INSTALLED else [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
PASSWORD = "plum kettle harbour"
NOT_INHERITED = ("KENMAP_", "DJANGO_", "DATABASE_URL", "CELERY_", "PYTHONPATH")


class Site:
    """`start()` it, then visit `url`. Leaving its `with` block ends every process that it started."""

    certificate = True

    def __init__(self, folder, postgresql=None, **env):
        folder.mkdir(exist_ok=True)
        self.folder, self.data, self.log = folder, folder / "data", folder / "output.log"
        self.cleanup = ExitStack()
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self.env.update(KENMAP_DATA_DIR=str(self.data), **env)
        if on_postgresql() if postgresql is None else postgresql:
            self.env["DATABASE_URL"] = self.cleanup.enter_context(new_database())
        if on_redis():
            self.redis = self.cleanup.enter_context(closing(Redis()))
            self.env["CELERY_BROKER_URL"] = self.redis.url
        self.log.touch()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.cleanup.close()
        print(self.output())

    def output(self):
        return self.log.read_text(encoding="utf-8")

    def spawn(self, *arguments):
        """Start one of Kenmap's commands in the background."""
        return self.background(*KENMAP, *arguments)

    def background(self, *command):
        """What the program prints is added to `output()`."""
        with self.log.open("ab") as log:
            process = psutil.Popen(command, env=self.env, cwd=self.folder, stdout=log, stderr=log)
        self.cleanup.callback(kill_with_children, process)
        return process

    def start(self, *arguments, command="serve"):
        seen = len(self.output())
        self.process = self.spawn(command, "--port", "0", *arguments)

        def announcement():
            assert self.process.poll() is None, self.output()
            return re.search(r"(http://127\.0\.0\.1:\d+)/ ", self.output()[seen:])

        self.url = wait_for(announcement, "the site to start")[1]
        return self

    def stop(self):
        """Press Ctrl-C."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE_SECONDS)

    @property
    def setup_link(self):
        """The latest link that was printed for creating the first admin."""
        return re.findall(r"https?://\S+/setup/\S+", self.output())[-1]

    def run(self, *arguments, check=True):
        """Run another command on the same install."""
        command = [*KENMAP, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def shell(self, code):
        """Run Python with the site's settings, and return what it prints."""
        return self.run("shell", "--no-imports", "--command", code).stdout.strip()

    def connect(self):
        if "DATABASE_URL" in self.env:
            return psycopg.connect(self.env["DATABASE_URL"], autocommit=True)
        return sqlite3.connect(self.data / "kenmap.sqlite3", timeout=PATIENCE_SECONDS, isolation_level=None)

    def query(self, sql):
        with closing(self.connect()) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def worker(self, queue):
        """The process of a queue's worker."""

        def find():
            with suppress(psutil.Error):
                return next((child for child in self.process.children() if queue in child.cmdline()), None)

        return wait_for(find, f"the {queue} worker")

    def wait_for_jobs(self, *kinds):
        """Wait until no job, or none of these kinds, is waiting or running. None may have failed."""

        def jobs_in(*states):
            rows = self.query("SELECT kind, state, error FROM tutoring_job")
            return [(kind, error) for kind, state, error in rows if state in states and (kind in kinds or not kinds)]

        wait_for(lambda: not jobs_in("queued", "running"), "the jobs to finish", every=0.1)
        assert jobs_in("failed") == []

    def first_admin(self):
        """Create the account `admin` through the printed link, and return its signed-in visitor."""
        visitor = self.visitor()
        done = visitor.submit(self.setup_link, username="admin", password1=PASSWORD, password2=PASSWORD)
        assert "Sign out" in done.text
        return visitor

    def visitor(self):
        return self.cleanup.enter_context(Visitor(self.url, self.certificate))


class Visitor(requests.Session):
    """Someone with cookies and no browser. Addresses may be paths."""

    def __init__(self, url, certificate):
        super().__init__()
        self.url, self.verify, self.trust_env = url, certificate, False

    def request(self, method, url, **options):
        options.setdefault("timeout", PATIENCE_SECONDS)
        return super().request(method, self.url + url if url.startswith("/") else url, **options)

    def submit(self, url, files=None, **fields):
        if "csrftoken" not in self.cookies:
            self.get(url)
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "Origin": self.url}
        return self.post(url, data=fields, files=files, headers=headers)


def kill_with_children(process):
    if process.poll() is None:
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def site(tmp_path):
    """A running site with no accounts yet."""
    with Site(tmp_path / "site") as site:
        yield site.start()
