"""Finding the modules that each feature adds to the site."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parent.parent


def present(*names: str) -> list[ModuleType]:
    return [import_module(name) for name in names if (ROOT / f"{name.replace('.', '/')}.py").exists()]
