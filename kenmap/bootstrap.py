"""Make a checkout's `.venv` and run the command in it. Only the standard library is at hand here."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NoReturn

CHECKOUT = Path(__file__).resolve().parent.parent
REQUIREMENTS = CHECKOUT / "requirements.txt"
ENVIRONMENT = CHECKOUT / ".venv"
INSTALLED = ENVIRONMENT / "installed-requirements.txt"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def run_in_environment() -> NoReturn:
    try:
        if not is_current():
            with one_at_a_time():
                if not is_current():
                    install()
        command = [str(PYTHON), str(CHECKOUT / "manage.py"), *sys.argv[1:]]
        if sys.platform == "win32":
            sys.exit(subprocess.call(command))
        os.execv(PYTHON, command)
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Could not set up {ENVIRONMENT}: {error}")


def is_current() -> bool:
    return PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == REQUIREMENTS.read_bytes()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """SQLite has the standard library's only file lock that works on every system and dies with its holder."""
    with closing(sqlite3.connect(CHECKOUT / ".venv.lock", timeout=1)) as lock:
        announced = False
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            if not announced:
                print("Waiting for another command to finish setting up…", file=sys.stderr)
                announced = True
        yield


def install() -> None:
    wanted = REQUIREMENTS.read_bytes()
    print(f"Installing Kenmap's libraries in {ENVIRONMENT}. This takes a minute or so, once.", file=sys.stderr)
    usable = f"import pip, sys; assert sys.version_info[:2] == {sys.version_info[:2]}"
    if not PYTHON.exists() or subprocess.run([PYTHON, "-c", usable], capture_output=True).returncode:
        step(
            [sys.executable, "-m", "venv", "--clear", ENVIRONMENT],
            "Could not make a virtual environment. On Debian and Ubuntu, install the package python3-venv.",
        )
    INSTALLED.unlink(missing_ok=True)
    # Compiling modules as they are imported is less work, unless Python may not keep the result, as in many containers.
    compiling = "--compile" if sys.dont_write_bytecode else "--no-compile"
    options = ["-qq", "--no-deps", compiling, "--disable-pip-version-check"]
    step(
        [PYTHON, "-m", "pip", "install", *options, "--requirement", REQUIREMENTS],
        "Could not install the libraries; pip's message is above. Run this command again to try once more.",
    )
    INSTALLED.write_bytes(wanted)


def step(command: list[str | Path], failure: str) -> None:
    # Standard input and output belong to the command that follows, which may be part of a pipeline.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(failure)
