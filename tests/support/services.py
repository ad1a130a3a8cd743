"""A database and a broker that belong to one test site, of the kinds that the tests are being run on."""

import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from tests.support.chromium import unavailable

PATIENCE_SECONDS = 180


def wait_for(condition, what, every=0.05):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(every)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def on_postgresql():
    return os.environ.get("DATABASE_URL", "").startswith("postgres")


def on_redis():
    return os.environ.get("CELERY_BROKER_URL", "").startswith("redis")


@contextmanager
def new_database():
    """The URL of an empty database on the server that DATABASE_URL names."""
    server, name = os.environ["DATABASE_URL"], f"test_site_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Redis:
    """A server that keeps nothing on disk, so that a restart loses every message."""

    def __init__(self):
        if not shutil.which("redis-server"):
            unavailable("Tests on Redis start servers of their own, and need redis-server.")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: accepts(self.port), "Redis to start")

    def close(self):
        self.process.kill()
        self.process.wait()
