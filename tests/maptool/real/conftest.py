import pytest

from tests.maptool.real.program import CLASS_PATH
from tests.maptool.real.seat import Seat
from trollbridge_adapters.maptool import addon


@pytest.fixture(scope="session")
def seats(tmp_path_factory):
    """Gives the MapTool at a numbered seat. Each is started once, since that takes seconds."""
    if not CLASS_PATH:
        pytest.skip("needs a real MapTool: set MAPTOOL_CLASSPATH, as docs/developers/checks.md explains")
    started = {}

    def seat(number):
        if number not in started:
            started[number] = Seat(tmp_path_factory.mktemp("maptool"))
        return started[number]

    yield seat
    for each in started.values():
        each.close()


@pytest.fixture
def newcomer(seats, host, monkeypatch):
    """A GM who has only just imported the add-on."""
    monkeypatch.setattr(addon, "DEFAULT_PORT", host.port)  # or Set up would first try the user's own bridge
    seats(0).start_campaign()
    return seats(0)


@pytest.fixture
def gm(newcomer, host):
    assert "Ready to play" in newcomer.set_up(host, "Trollsmyth")
    return newcomer


@pytest.fixture
def knight(gm):
    token = gm.add_token("Knight", ["Ann"], HP="12", AC="4")
    gm.press("Set up token", token, Class="Fighter", Level="3", Weapon="Sword", Shield="Yes", Maximum="12")
    return token


@pytest.fixture
def goblin(gm):
    return gm.add_token("Goblin", HP="7", AC="6")
