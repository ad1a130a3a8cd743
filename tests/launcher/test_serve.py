"""What `serve` refuses, and what it leaves behind."""

import stat

import psutil
import pytest

from tests.support.site import Site


def test_a_running_site_is_private_and_keeps_its_port_and_folder(site, tmp_path):
    listening = [each.laddr.ip for each in site.process.net_connections() if each.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    assert stat.S_IMODE(site.data.stat().st_mode) == 0o700
    for name in ("secret.key", "broker.sqlite3", "kenmap.sqlite3"):
        assert not (site.data / name).exists() or stat.S_IMODE((site.data / name).stat().st_mode) == 0o600
    assert site.visitor().get("/login/", headers={"Host": "elsewhere.example"}).status_code == 400

    second = site.run("serve", "--port", "0", check=False)
    assert second.returncode == 1
    assert f"already running on the data folder {site.data}" in second.stderr

    port = site.url.rpartition(":")[2]
    with Site(tmp_path / "other") as other:
        assert f"Port {port} is in use" in other.run("serve", "--port", port, check=False).stderr
    assert site.visitor().get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("KENMAP_DATA_DIR", "output.log/below-a-file", "Cannot use the data folder"),
        ("KENMAP_URL", "kenmap.example.edu", "KENMAP_URL must look like https://"),
        ("DATABASE_URL", "mysql://127.0.0.1/kenmap", "must start with postgres://"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, variable, value, message):
    with Site(tmp_path, postgresql=False) as site:
        site.env[variable] = value
        done = site.run("serve", "--port", "0", check=False)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_database_from_a_later_release_is_left_alone(tmp_path):
    with Site(tmp_path) as site:
        assert "Run `kenmap prepare` first" in site.run("web", "--port", "0", check=False).stderr
        site.run("migrate", "contenttypes")
        site.query("INSERT INTO django_migrations (app, name, applied) VALUES ('tutoring', '9999_later', '2030-01-01')")
        assert "later release" in site.run("serve", "--port", "0", check=False).stderr
