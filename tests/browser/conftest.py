"""Chromium, pointed at a live server. A script error or a blocked resource fails the test."""

import os
from pathlib import Path

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from playwright.sync_api import expect, sync_playwright

from tests.launch import find_chromium_for_tests
from tests.world import client_for

CHROMIUM = find_chromium_for_tests()
NO_GPU = "--disable-gpu"  # with none to use, Chromium would imitate one

# Playwright keeps an event loop on this thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def playwright():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium(playwright):
    """Playwright turns the back/forward cache off, so Back loads a page afresh."""
    browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[NO_GPU])
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def caching_chromium(playwright):
    """As people have it: Back shows the very page that was left."""
    browser = playwright.chromium.launch(
        executable_path=CHROMIUM,
        args=[NO_GPU, "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield browser
    browser.close()


@pytest.fixture
def _cached_static_files(monkeypatch):
    """As `holosheet serve` sends them, so that a second page does not ask for them all again."""
    serve = StaticFilesHandler.serve

    def serve_for_keeps(handler, request):
        response = serve(handler, request)
        response["Cache-Control"] = "max-age=3600, immutable"
        return response

    monkeypatch.setattr(StaticFilesHandler, "serve", serve_for_keeps)


@pytest.fixture
def visit(request, chromium, live_server, worker, _cached_static_files):
    """`visit(user, path, width=390)` opens a page in a browser of that user's own."""
    contexts = []
    faults = []

    def open_page(user=None, path="/", width=1440, theme="dark", back_cache=False, **options):
        size = {"width": width, "height": 844 if width < 900 else 900}
        browser = request.getfixturevalue("caching_chromium") if back_cache else chromium
        context = browser.new_context(
            base_url=live_server.url, viewport=size, color_scheme=theme, **options
        )
        contexts.append(context)
        for name, cookie in client_for(user).cookies.items():
            context.add_cookies([{"name": name, "value": cookie.value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda log: "Content Security" in log.text and faults.append(log.text))
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
