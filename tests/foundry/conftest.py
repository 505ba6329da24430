import pytest

from tests.browser import browser  # noqa: F401
from tests.foundry.evening import Evening


@pytest.fixture
def open_world(browser, tmp_path):  # noqa: F811
    """Starts an evening in a game system. Any uncaught error on any page fails the test."""
    evenings = []

    def start(system="ose", generation=14):
        evenings.append(Evening(browser, tmp_path / str(len(evenings)), system, generation))
        return evenings[-1]

    yield start
    for evening in evenings:
        evening.close()
        assert evening.errors == []
