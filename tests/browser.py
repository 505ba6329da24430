"""Real Chromium for tests. Import the `browser` fixture into a conftest.py, and use `watch` on each page."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 30_000  # milliseconds; only a failing test waits for it
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

expect.set_options(timeout=PATIENCE)


def find_chromium():
    """The browser's path. Without one the test is skipped, except in CI, where that is a failure."""
    for name in NAMES:
        if path := shutil.which(name):
            return path
    reason = f"This test needs Chromium, and none of {', '.join(NAMES)} is on PATH."
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def launched():
    path = find_chromium()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield chromium
        chromium.close()


# Not for the whole session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    with launched() as chromium:
        yield chromium


def watch(page, errors):
    """Append each uncaught error and `console.error` call of a page to `errors`."""

    def logged(message):
        # The browser's own lines, such as a refused connection, have no arguments.
        if message.type == "error" and message.args:
            errors.append(message.text)

    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    page.on("console", logged)
