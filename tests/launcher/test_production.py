"""The server of the deployment guide: its own nginx configuration, in front of several web processes and workers."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.chromium import unavailable
from tests.support.services import accepts, free_port, wait_for
from tests.support.site import PASSWORD, Site

GUIDE = (Path(__file__).parents[2] / "docs/deployment.md").read_text(encoding="utf-8")
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
SELF_SIGNED = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=kenmap -addext subjectAltName=IP:127.0.0.1"


def start_nginx(site, plain, secure, webs):
    subprocess.run(
        [*SELF_SIGNED.split(), "-keyout", "key.pem", "-out", "certificate.pem"],
        cwd=site.folder,
        check=True,
        capture_output=True,
    )
    config = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
    for documented, here in {
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "https://kenmap.example.edu": site.env["KENMAP_URL"],
        "/etc/ssl/kenmap": str(site.folder),
        "127.0.0.1:8001": webs[0].removeprefix("http://"),
        "127.0.0.1:8002": webs[1].removeprefix("http://"),
    }.items():
        assert documented in config
        config = config.replace(documented, here)
    temporary = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {temporary} {config} }}"
    (site.folder / "nginx.conf").write_text(whole)
    site.background(NGINX, "-p", site.folder, "-c", "nginx.conf", "-e", "stderr")
    wait_for(lambda: accepts(secure), "nginx to start")


@pytest.fixture
def server(tmp_path):
    if not NGINX:
        unavailable("This test needs nginx.")
    plain, secure = free_port(), free_port()
    with Site(tmp_path, KENMAP_URL=f"https://127.0.0.1:{secure}") as site:
        site.log.write_text(site.run("prepare").stdout)
        for queue in ("fast", "fast", "slow"):
            site.spawn("worker", queue)
        site.webs = {site.start(command="web").url: site.process for _ in range(2)}
        start_nginx(site, plain, secure, list(site.webs))
        site.url, site.plain_url = site.env["KENMAP_URL"], f"http://127.0.0.1:{plain}"
        site.certificate = str(site.folder / "certificate.pem")
        yield site


def test_the_documented_server(server):
    assert "no issues" in server.run("check", "--deploy").stdout
    admin = server.first_admin()
    assert {cookie.name for cookie in admin.cookies if cookie.secure} == {"csrftoken", "sessionid"}
    assert "max-age=31536000" in admin.get("/").headers["Strict-Transport-Security"]
    for insecure in (server.plain_url, *server.webs):
        assert admin.get(f"{insecure}/login/", allow_redirects=False).headers["Location"] == f"{server.url}/login/"
    assert all(admin.get(f"{web}/healthz").text == "ok\n" for web in server.webs)

    # The throttle and the audit log go by the address that nginx saw, not by what a visitor's header says.
    visitor = server.visitor()
    visitor.headers["X-Forwarded-For"] = "127.0.0.9"
    assert "Sign out" in visitor.submit("/login/", username="admin", password=PASSWORD).text
    assert server.query("SELECT DISTINCT detail FROM tutoring_auditentry WHERE action = 'login'") == [
        ("From 127.0.0.1",)
    ]

    server.shell("from tests.support.courses import *; fill(new_course(), small_class())")
    server.wait_for_jobs("estimates")
    assert all("Computed" in admin.get("/courses/1/map/").text for _ in range(4))
    assert server.stop() == 0, "one of the two web processes"
    assert all("Computed" in admin.get("/courses/1/map/").text for _ in range(4))
    assert "Traceback" not in server.output()
