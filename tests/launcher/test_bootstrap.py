"""`manage.py` outside any virtual environment, in a checkout whose one requirement is a wheel made here."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SYSTEM_PYTHON = sys._base_executable


def require(checkout, version):
    wheel = checkout / f"sample-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("sample.py", f"VERSION = {version}")
        info = f"sample-{version}.dist-info"
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: sample\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
    (checkout / "requirements.txt").write_text(wheel.as_uri())


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    (folder / "kenmap").mkdir(parents=True)
    for name in ("manage.py", "kenmap/__init__.py", "kenmap/bootstrap.py"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "kenmap/cli.py").write_text("import sys, sample\ndef main(): print(sample.VERSION, *sys.argv[1:])")
    require(folder, 1)
    return folder


def start(checkout, python=SYSTEM_PYTHON):
    return subprocess.Popen(
        [python, checkout / "manage.py", "two words"],
        env={**os.environ, "PIP_NO_INDEX": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_the_environment_is_made_once_and_follows_the_requirements(checkout):
    first_runs = [run.communicate() for run in [start(checkout) for _ in range(3)]]
    assert [output for output, _ in first_runs] == ["1 two words\n"] * 3
    assert sum("Installing" in messages for _, messages in first_runs) == 1
    assert start(checkout).communicate() == ("1 two words\n", "")

    (checkout / "requirements.txt").write_text((checkout / "gone-1-py3-none-any.whl").as_uri())
    failed = start(checkout)
    output, messages = failed.communicate()
    assert (failed.returncode, output) == (1, "")
    assert "Could not install the libraries" in messages

    require(checkout, 2)
    assert start(checkout).communicate()[0] == "2 two words\n"


def test_an_environment_of_another_python_is_replaced(checkout):
    start(checkout).communicate()
    older = next((checkout / ".venv").rglob("site-packages")) / "older.pth"
    older.write_text("import sys; sys.version_info = (3, 14, 0)")
    require(checkout, 2)
    assert start(checkout).communicate()[0] == "2 two words\n"
    assert not older.exists()


@pytest.mark.parametrize("forbidden", ["", "1"])
def test_libraries_are_not_compiled_again_by_every_command(checkout, monkeypatch, forbidden):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", forbidden)
    start(checkout).communicate()
    assert list((checkout / ".venv").rglob("sample.*.pyc"))


def test_inside_a_virtual_environment_nothing_is_installed(checkout, tmp_path):
    subprocess.run([SYSTEM_PYTHON, "-m", "venv", "--without-pip", tmp_path / "own"], check=True)
    (checkout / "sample.py").write_text("VERSION = 7")
    python = shutil.which("python", path=tmp_path / "own" / ("Scripts" if os.name == "nt" else "bin"))
    assert start(checkout, python).communicate() == ("7 two words\n", "")
    assert not (checkout / ".venv").exists()


def test_an_old_python_is_told_what_is_needed(checkout):
    pretend = "import sys, runpy; sys.version_info = (3, 14, 0); runpy.run_path('manage.py', run_name='__main__')"
    done = subprocess.run([SYSTEM_PYTHON, "-c", pretend], cwd=checkout, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs Python 3.15 or later" in done.stderr
