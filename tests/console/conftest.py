import pytest

from tests.browser import browser, watch  # noqa: F401
from tests.console.controls import follow
from tests.console.visit import visiting


@pytest.fixture
def visit(tmp_path):
    with visiting(tmp_path) as visit:
        yield visit


@pytest.fixture
def page(browser, visit):  # noqa: F811
    """Not yet at any address. Uncaught errors and breaches of the content policy fail the test."""
    errors = []
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        watch(page, errors)
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        yield page
    assert errors == []


@pytest.fixture
def open_at(page, visit):
    """Opens the console at one of its pages, such as "Duel odds"."""

    def go(name):
        page.goto(visit.link)
        follow(page, name)

    return go
