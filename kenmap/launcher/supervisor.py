"""Keep a worker process running for each queue, and let none outlive the launcher."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import kenmap

logger = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 30


@contextmanager
def workers(queues: Sequence[str]) -> Iterator[None]:
    stopping = threading.Event()
    threads = [threading.Thread(target=supervise, args=(queue, stopping), daemon=True) for queue in queues]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def supervise(queue: str, stopping: threading.Event) -> None:
    pause = 0.0
    while not stopping.wait(pause):
        started = time.monotonic()
        with start(queue) as worker:
            while worker.poll() is None:
                if stopping.wait(0.2):
                    stop(worker)
                    return
        logger.warning("The %s worker ended with status %s. Starting another.", queue, worker.returncode)
        # A worker that cannot start is tried less and less often.
        pause = 0 if time.monotonic() - started > LONGEST_PAUSE_SECONDS else min(2 * pause + 0.5, LONGEST_PAUSE_SECONDS)


def start(queue: str) -> subprocess.Popen[bytes]:
    # The worker is in a session of its own, out of Ctrl-C's reach. It ends when its standard input closes,
    # which the operating system sees to however the launcher ends.
    search_path = filter(None, [str(Path(kenmap.__file__).parent.parent), os.environ.get("PYTHONPATH")])
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "kenmap", "worker", queue, "--supervised"],
        stdin=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(search_path)},
        start_new_session=True,
    )


def stop(worker: subprocess.Popen[bytes]) -> None:
    try:
        worker.communicate(timeout=3)
    except subprocess.TimeoutExpired:
        worker.kill()
