"""Fetching all that a visitor can reach: the route tables first, then every link, download, filter and sort order."""

import json
from collections import Counter, deque
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.urls import Resolver404, resolve, reverse

from tests.access.rules import all_routes
from tests.privacy.documents import Html, documents, strings
from tests.support.courses import body, run_jobs, signed_in

# Of addresses that differ only in the student, skill or other row that they show, this many are fetched.
ALIKE = 2
# Of a filter's choices, this many from each end.
CHOICES = 2


@dataclass
class Fetched:
    url: str
    status: int
    headers: dict
    content: bytes

    @cached_property
    def documents(self):
        return [(f"{self.url} (headers)", str(self.headers)), *documents(self.content, self.url)]

    @cached_property
    def html(self):
        return Html(self.content.decode() if self.is_a("html") and not self.is_file else "")

    @property
    def is_file(self):
        return "attachment" in self.headers.get("Content-Disposition", "")

    def is_a(self, kind):
        return kind in self.headers.get("Content-Type", "")


class Crawler:
    """With `presses`, it also sends each form that a page offers, and runs the jobs, as when asking for a report."""

    def __init__(self, who, presses=False, filters=True):
        self.client, self.presses, self.filters = signed_in(who), presses, filters
        self.fetched, self.shapes, self.pressed = {}, Counter(), set()

    def get(self, url):
        response = self.client.get(url)
        return Fetched(url, response.status_code, dict(response.headers), body(response))

    def crawl(self, course, *addressed_as):
        """Start from every route, as each of these visitors would address it."""
        routes = [route for route in all_routes() if route.method == "get"]
        starts = [route.url(course, who) for who in addressed_as for route in routes]
        if self.presses:
            for url in dict.fromkeys(starts):
                self._press(self.get(url))
            run_jobs()
        waiting = deque(starts)
        while waiting:
            url = waiting.popleft()
            if url not in self.fetched and (url in starts or self._is_new(url)):
                page = self.fetched[url] = self.get(url)
                waiting.extend(self._onward(page))
        return list(self.fetched.values())

    def _is_new(self, url):
        parts = urlsplit(url)
        try:
            match = resolve(parts.path)
        except Resolver404:
            return False
        query = tuple((key, "" if value.isdigit() else value) for key, value in sorted(parse_qsl(parts.query)))
        self.shapes[shape := (match.view_name, query)] += 1
        # Every stored file is another document.
        return self.shapes[shape] <= (1 if query else ALIKE) or "report" in match.view_name

    def _onward(self, page):
        found = [*page.html.links, page.headers.get("Location", "")]
        blocks = [page.content] if page.is_a("json") else page.html.data
        found += [text for block in blocks for _, text in strings(json.loads(block)) if text.startswith(("/c", "http"))]
        here = urlsplit(page.url)
        if not here.query and self.filters:
            found += [url for form in page.html.forms for url in _filtered(page, *form)]
        for link in found:
            there = urlsplit(urljoin(page.url, link))
            # Sorting and filtering are not combined without end: from a changed page, only its downloads are taken.
            varies = there.path == here.path and there.query and "download=" not in there.query
            if there.netloc in ("", "testserver") and not (varies and (here.query or not self.filters)):
                yield there.path + (f"?{there.query}" if there.query else "")

    def _press(self, page):
        for attrs, fields in page.html.forms:
            url = urljoin(page.url, attrs.get("action") or attrs.get("hx-post") or "")
            if _posts(attrs) and url not in (reverse("logout"), reverse("login")):
                for data in _variations(fields):
                    data.pop("csrfmiddlewaretoken", None)
                    if (url, str(data)) not in self.pressed:
                        self.pressed.add((url, str(data)))
                        response = self.client.post(url, data)
                        sent = Fetched(
                            f"POST {url} {data}", response.status_code, dict(response.headers), body(response)
                        )
                        self.fetched[sent.url] = sent


def _posts(attrs):
    return attrs.get("method", "").lower() == "post" or "hx-post" in attrs


def _variations(fields):
    """The form with the first choice in every field, and then with each other choice in turn."""
    usual = {name: values[0] for name, (_, values) in fields.items() if values}
    yield dict(usual)
    for name, (_, values) in fields.items():
        for value in dict.fromkeys(values[1 : CHOICES + 2] + values[1:][-CHOICES:]):
            yield usual | {name: value}


def _filtered(page, attrs, fields):
    if not _posts(attrs):
        for data in _variations(fields):
            yield f"{attrs.get('action') or attrs.get('hx-get') or page.url}?{urlencode(data)}"


def search_boxes(page):
    """The names under which a page or an API list takes words."""
    if page.is_a("json"):
        return ["search"]
    forms = (fields for attrs, fields in page.html.forms if not _posts(attrs))
    return [name for fields in forms for name, (kind, _) in fields.items() if kind in ("search", "text")]
