"""The site's own settings, with a gate at which a test can hold a worker."""

from kenmap.settings import *  # noqa: F403
from kenmap.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.faults.gate.GateConfig"]
