import os
import sys
import threading
from argparse import SUPPRESS
from importlib import import_module
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from kenmap.celery import app
from kenmap.launcher import preparation
from tutoring import jobs

# What imports and estimates load on first use. Loaded ahead, it does not hold up the first upload.
WARM = ("pyarrow.csv", "pyarrow.parquet", "scipy.linalg", "scipy.optimize", "scipy.sparse", "scipy.special")


class Command(BaseCommand):
    help = "Run one Celery worker: `fast` does imports and estimates, `slow` does other analyses and reports."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=[jobs.FAST, jobs.SLOW])
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, queue: str, supervised: bool, **options: Any) -> None:
        if supervised:
            threading.Thread(target=end_with_launcher, daemon=True).start()
        else:
            preparation.require_migrated()
        if queue == jobs.FAST:
            for module in WARM:
                import_module(module)
        elif hasattr(os, "nice"):
            os.nice(5)
        os.environ["CELERY_SKIP_CHECKS"] = "true"
        alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
        app.worker_main(
            ["--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={os.getpid()}@%h", *alone]
        )


def end_with_launcher() -> None:
    """The launcher holds the other end of standard input. A job that is cut short here runs again at the next start."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
