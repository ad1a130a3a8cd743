"""The entry point behind `manage.py` and `kenmap`."""

import gc
import os
import sys
from importlib import import_module

lazy from django.conf import settings
lazy from django.core.exceptions import ImproperlyConfigured
lazy from django.core.management import execute_from_command_line

from kenmap import __version__

# Commands on files skip Django's set-up: they need no settings, no database and no data folder.
FILE_COMMANDS = {
    "convert": "tutoring",
    "estimate": "analytics",
    "replay": "analytics",
    "evaluate": "analytics",
    "consensus": "analytics",
    "pathways": "analytics",
    "questions": "analytics",
    "score_dialogs": "analytics",
    "importance": "analytics",
}
# The tests bring their own settings.
WITHOUT_SETUP = {**FILE_COMMANDS, "test": "kenmap"}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in ("version", "--version"):
        print(f"Kenmap {__version__}")
        return
    if name in WITHOUT_SETUP:
        # Libraries are no garbage, and searching them for some takes a tenth of a short command's time.
        gc.disable()
        command = import_module(f"{WITHOUT_SETUP[name]}.management.commands.{name}").Command()
        gc.freeze()
        gc.enable()
        command.run_from_argv(sys.argv)
        return
    os.umask(0o077)  # Students' data stays private even in a data folder that others can open.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kenmap.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  Loads the settings.
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
