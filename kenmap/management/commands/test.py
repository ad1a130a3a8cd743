import os
import sys
from importlib.util import find_spec
from pathlib import Path

from django.core.management.base import BaseCommand
lazy import pytest

CHECKOUT = Path(__file__).resolve().parents[3]


class Command(BaseCommand):
    help = "Run the tests. Every argument goes to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        if not (CHECKOUT / "manage.py").exists():
            sys.exit("The tests are not installed with Kenmap. Run `python3 manage.py test` in a checkout.")
        if not find_spec("pytest_django"):
            sys.exit("This virtual environment lacks the test tools. Run `pip install -r requirements.txt` in it.")
        if not Path.cwd().is_relative_to(CHECKOUT):
            os.chdir(CHECKOUT)
        sys.exit(pytest.main(argv[2:]))
