"""Timing a running site's pages and API."""

import random
import re
import shutil
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.running import Running, report

REPEATS, INSTRUCTORS, READING_SECONDS = 20, 20, 2.0
# These hand over a whole file, whose time must grow with its size.
DOWNLOADS = ("report", "api-reports-file", "api-result-csv", "dialog-turns", "tagging-template", "student-export")


def addresses(site: Running) -> dict[str, str]:
    """Every address that can be read, from the tables that the access test holds complete."""
    from tests.access.rules import all_routes

    routes = (route for route in all_routes() if route.method == "get" and route.status == 200)
    return {route.url(site.course, "admin"): route.name for route in routes}


def varied(url: str, step: int) -> str:
    """The same page for a later student or skill, so that no cache flatters it."""
    return re.sub(r"(?<=/students/)\d+|(?<=/skills/)\d+", lambda key: str(int(key[0]) + step), url)


def milliseconds(visitor: Any, url: str) -> float:
    start = time.perf_counter()
    visitor.get(url).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def time_reads(site: Running) -> None:
    found = []
    for url, name in addresses(site).items():
        visitor = site.api if url.startswith("/api/v1") else site.admin
        times = [milliseconds(visitor, varied(url, step)) for step in range(1 if name in DOWNLOADS else REPEATS)]
        found.append((float(np.percentile(times, 95)), f"{'download' if name in DOWNLOADS else 'p95 of'} {name}"))
    for value, what in sorted(found, reverse=True):
        report(what, value, "ms")


def time_map(site: Running) -> None:
    """From asking for the page until the map is drawn, with the scripts in the browser's cache and without."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        cookie = {"name": "sessionid", "value": site.admin.cookies["sessionid"], "url": site.site.url}
        page.context.add_cookies([cookie])  # type: ignore[list-item]
        page.goto(site.site.url)  # The list of courses, where signing in leads. It loads no chart.
        for visit in ("first visit", "later visit"):
            start = time.perf_counter()
            page.goto(f"{site.site.url}{site.course.get_absolute_url()}map/")
            page.wait_for_selector(".plot[data-drawn]")
            report(f"skill map drawn, {visit}", time.perf_counter() - start)


def time_crowd(site: Running, work: Callable[[], object]) -> None:
    """Instructors open the course's pages at random, and read each for a moment, while `work` runs."""
    inside = site.course.get_absolute_url()
    urls = [url for url, name in addresses(site).items() if url.startswith(inside) and name not in DOWNLOADS]
    done = threading.Event()

    def browse(seed: int) -> list[float]:
        rng, visitor, times = random.Random(seed), site.site.visitor(), []
        visitor.cookies.update(site.admin.cookies)
        while not done.wait(rng.uniform(0, 2 * READING_SECONDS)):
            times.append(milliseconds(visitor, varied(rng.choice(urls), rng.randrange(REPEATS))))
        return times

    with ThreadPoolExecutor(INSTRUCTORS) as pool:
        visits = pool.map(browse, range(INSTRUCTORS))
        try:
            work()
        finally:
            done.set()
        times = [each for visit in visits for each in visit]
    report(
        f"p95 of {len(times)} pages, none failed, for {INSTRUCTORS} instructors", float(np.percentile(times, 95)), "ms"
    )
