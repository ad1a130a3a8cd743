import os
import sys
import threading
import warnings
from argparse import SUPPRESS
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import task_postrun
from django.core.management.base import BaseCommand, CommandParser

from kenmap.celery import app
from kenmap.launcher import memory, preparation
from tutoring import jobs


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
            memory.warm_up()
        elif hasattr(os, "nice"):
            os.nice(5)
        memory.keep_what_is_loaded()
        task_postrun.connect(memory.give_back)
        # Celery's advice to root names an option that this command lacks, and messages here hold only a number.
        warnings.simplefilter("ignore", SecurityWarning)
        os.environ["CELERY_SKIP_CHECKS"] = "true"
        alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
        app.worker_main(
            ["--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={os.getpid()}@%h", *alone]
        )


def end_with_launcher() -> None:
    """The launcher holds the other end of standard input. A job that is cut short here runs again at the next start."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
