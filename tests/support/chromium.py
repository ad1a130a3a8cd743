"""A real browser for tests."""

import os
import shutil

import pytest

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
PATIENCE_MS = 90_000


def unavailable(reason):
    """Skip the test, except in CI, where every test must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def chromium():
    """A Playwright `Browser`. It lasts for one module, since Playwright's event loop would trouble other tests."""
    path = next(filter(None, map(shutil.which, [os.environ.get("KENMAP_CHROMIUM", ""), *NAMES])), None)
    if not path:
        unavailable("Browser tests need Chromium or Chrome: install one, or set KENMAP_CHROMIUM to its path.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes Playwright's idle event loop for asynchronous code, and would refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A page in a browser profile of its own. An error in any of its scripts fails the test."""
    context = chromium.new_context()
    context.set_default_timeout(PATIENCE_MS)
    errors = []
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    yield context.new_page()
    context.close()
    assert not errors
