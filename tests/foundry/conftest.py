import pytest

from tests.browser import launched
from tests.foundry.evening import LIBRARY, Evening
from tests.foundry.tabs import Tabs


@pytest.fixture(scope="package")
def tabs():
    with launched() as browser:
        yield Tabs(browser)


@pytest.fixture
def open_world(tabs, tmp_path):
    """Starts an evening in a game system. Any uncaught error on any page fails the test."""
    evenings = []

    def start(system="ose", generation=14, library=LIBRARY):
        evenings.append(Evening(tabs, tmp_path / str(len(evenings)), system, generation, library))
        return evenings[-1]

    yield start
    errors = tabs.take_back()
    for evening in evenings:
        evening.close()
    assert errors == []
