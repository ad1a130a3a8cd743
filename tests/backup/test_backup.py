"""`backup` and `restore` as real commands. On PostgreSQL, the first test moves a site there from SQLite and back."""

import json
import stat
from zipfile import ZipFile

import pytest

from tests.support.site import PASSWORD, Site


def contents(site):
    return json.loads(site.shell("from tests.backup.contents import show; show()"))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("original"), postgresql=False) as site:
        site.run("migrate")
        site.shell("from tests.backup.contents import fill; fill()")
        site.run("backup", site.folder)
        (site.backup,) = site.folder.glob("kenmap-*.zip")
        site.contents = contents(site)
        yield site


@pytest.fixture
def empty(tmp_path):
    with Site(tmp_path / "empty") as site:
        yield site


def altered(source, target, change):
    """A copy of a backup, with `change(entries)` applied to its entries."""
    with ZipFile(source) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    change(entries)
    with ZipFile(target, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return target


def test_everything_comes_back_and_the_site_works(original, empty, tmp_path):
    assert original.contents["files"]
    assert len(original.contents["tutoring.Answer"]) >= 1000
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    empty.run("restore", original.backup)
    assert contents(empty) == original.contents

    empty.start()
    empty.run("backup", second := tmp_path / "while running.zip")
    admin = empty.visitor()
    admin.submit("/login/", username="admin", password=PASSWORD)
    assert "Computed" in admin.get("/courses/1/map/").text

    with Site(tmp_path / "again", postgresql=False) as again:
        again.run("restore", second)
        assert contents(again) == original.contents
        add = "from tutoring.models import Student; print(Student.objects.create(course_id=1, code='new').pk)"
        assert empty.shell(add) == again.shell(add) == original.shell(add)


def test_nothing_is_overwritten(original):
    before = original.backup.read_bytes()
    assert "exists already" in original.run("backup", original.backup, check=False).stderr
    assert "restoring would lose them" in original.run("restore", original.backup, check=False).stderr
    assert original.backup.read_bytes() == before
    assert contents(original)["tutoring.Answer"] == original.contents["tutoring.Answer"]


def test_a_damaged_backup_restores_nothing_and_a_whole_one_can_follow(original, empty, tmp_path):
    def from_the_future(entries):
        manifest = json.loads(entries["manifest.json"])
        manifest["migrations"].append(["tutoring", "9999_later"])
        entries["manifest.json"] = json.dumps(manifest)

    def lose_rows(entries):
        entries["tables/tutoring.answer.jsonl"] = b""

    def lose_a_file(entries):
        del entries[next(name for name in entries if name.startswith("files/"))]

    def lead_out(entries):
        entries["files/../outside"] = entries.pop(next(name for name in entries if name.startswith("files/")))

    (cut := tmp_path / "cut.zip").write_bytes(original.backup.read_bytes()[:-100])
    cases = {cut: "is damaged", tmp_path / "absent.zip": "No such file"}
    for change, message in [
        (from_the_future, "later release"),
        (lose_rows, "rows of tutoring.answer are missing"),
        (lose_a_file, "files are missing"),
        (lead_out, "outside"),
    ]:
        cases[altered(original.backup, tmp_path / f"{len(cases)}.zip", change)] = message
    for path, message in cases.items():
        failed = empty.run("restore", path, check=False)
        assert (failed.returncode, "Traceback" in failed.stderr) == (1, False)
        assert message in failed.stderr
    assert empty.query("SELECT count(*) FROM tutoring_user") == [(0,)]
    assert not [path for path in (empty.data / "files").rglob("*") if path.is_file()]
    assert not (empty.data / "outside").exists()

    empty.run("restore", original.backup)
    assert contents(empty) == original.contents


def test_a_backup_from_before_a_migration_is_brought_up_to_date(empty, tmp_path):
    with Site(tmp_path / "old", postgresql=False) as old:
        old.run("migrate", "tutoring")
        old.run("migrate", "auth", "0004")
        old.query("INSERT INTO auth_group (name) VALUES ('kept')")
        old.run("backup", backup := tmp_path / "old.zip")
    empty.run("prepare")
    empty.run("restore", backup)
    empty.run("migrate", "--check")
    assert empty.query("SELECT name FROM auth_group") == [("kept",)]
