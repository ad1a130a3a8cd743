import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = [line.partition("#")[0].strip() for line in (ROOT / "requirements.txt").read_text().splitlines()]
    pins = {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, filter(None, lines))}
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        pinned = pins.get(canonicalize_name(wanted.name))
        assert pinned, f"Run .ci/pin: {wanted} is missing"
        assert pinned in wanted.specifier, f"Run .ci/pin: {wanted} is pinned to {pinned}"


def test_the_requirements_name_no_host():
    assert "://" not in (ROOT / "requirements.txt").read_text()
