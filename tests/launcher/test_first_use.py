"""What a new user does first. CI also runs this file on a wheel that is installed outside the checkout."""

import re

from tests.support.services import accepts
from tests.support.site import PASSWORD, Site, has_ended


def test_from_nothing_to_the_demo_and_back_after_a_restart(tmp_path):
    with Site(tmp_path / "Kenmap data é") as site:
        site.start("--demo")
        assert site.visitor().get("/healthz").status_code == 200
        admin = site.first_admin()
        assert admin.get(site.setup_link).status_code == 404

        site.wait_for_jobs("estimates")
        courses = admin.get("/").text
        overview = admin.get(re.search(r'href="(/courses/\d+/)"', courses)[1])
        assert "Simulated students" in overview.text
        assert "Computed" in overview.text
        addresses = re.findall(r'"(/static/[^"]+)"', overview.text)
        assert any("plotly" in address for address in addresses)
        for address in addresses:
            response = admin.get(address)
            assert response.status_code == 200, address
            assert "immutable" in response.headers["Cache-Control"], address
            assert len(response.content) < 2000 or response.headers["Content-Encoding"] == "gzip", address

        workers, port = [site.worker("fast"), site.worker("slow")], int(site.url.rpartition(":")[2])
        assert site.stop() == 0
        assert all(map(has_ended, workers))
        assert not accepts(port)

        site.start("--demo")
        assert site.output().count("/setup/") == 1
        assert site.query("SELECT count(*) FROM tutoring_course") == [(1,)]
        assert "Sign out" in admin.get(f"{site.url}/").text, "the secret key, and so the session, lasts"
        assert "Sign out" in site.visitor().submit("/login/", username="admin", password=PASSWORD).text
        assert "Traceback" not in site.output()
