"""Chromium, for tests marked `browser`. `page` runs each test at a desktop's width and at a phone's."""

import os
import shutil

import pytest

WIDTHS = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 375, "height": 740}}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CONTEUR_TEST_CHROMIUM") or shutil.which("chromium")
    assert path, "Chromium is not on the PATH, and CONTEUR_TEST_CHROMIUM is not set"
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, where Django would refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(params=WIDTHS)
def page(request, chromium):
    """In French. A script's error, or a breach of the Content-Security-Policy, fails the test."""
    context = chromium.new_context(viewport=WIDTHS[request.param], locale="fr-FR")
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


def assert_usable(page):
    """The page fits its window, and axe finds no fault in it."""
    from axe_playwright_python.sync_playwright import Axe

    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"), (
        f"{page.url} is too wide"
    )
    results = Axe().run(page)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
