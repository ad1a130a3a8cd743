"""Every page in a real browser: accessible, self-contained, and no wider than a tablet."""

import re

from axe_playwright_python.sync_playwright import Axe

from tests.access.rules import OK, VISITORS, all_routes
from tests.support.courses import signed_in
from tests.support.full_course import full_course

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
TABLET = {"width": 768, "height": 1024}
UNFORMATTED = r"\d\.0 (?:student|answer|skill|question|session)|\d\.\d{7}|\bnan\b|<NA>|\bNaT\b"
WATCH_POLICY = "document.addEventListener('securitypolicyviolation', (event) => { throw Error(event.blockedURI) })"


def whole_pages(course, client):
    for route in all_routes():
        if route.method == "get" and route.allowed[VISITORS.index("admin")] == OK:
            url = route.url(course, "admin")
            response = client.get(url)
            if not response.streaming and b"<html" in response.content[:200].lower():
                yield url
    yield f"{course.get_absolute_url()}map/?view=glance"
    yield "/no-such-page/"


def faults_of(page):
    page.locator(".plot:not([data-drawn])").first.wait_for(state="detached")
    page.evaluate("document.querySelectorAll('main details').forEach((details) => { details.open = true })")
    for violation in Axe().run(page, options=WCAG).response["violations"]:
        yield violation["id"], [node["html"][:150] for node in violation["nodes"][:3]]
    if page.evaluate("document.documentElement.scrollWidth") > TABLET["width"]:
        yield "wider than a tablet"
    yield from re.findall(UNFORMATTED, page.inner_text("body"))
    if page.evaluate("[...document.querySelectorAll('.plot')].some((plot) => plot._context.showSendToCloud)"):
        yield "offers to send a chart to Plotly's cloud"


def test_every_page(page, live_server):
    course, client, asked = full_course(), signed_in("admin"), []
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
    )
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(WATCH_POLICY)
    page.set_viewport_size(TABLET)
    faults = {}
    for url in whole_pages(course, client):
        assert "default-src 'self'" in page.goto(live_server.url + url).headers["content-security-policy"]
        faults[url] = list(faults_of(page))
    assert len(faults) > 10
    assert {url: found for url, found in faults.items() if found} == {}
    assert [url for url in asked if not url.startswith((live_server.url, "data:", "blob:"))] == []
