"""The Foundry module, as downloaded from the page, at work. For MapTool, see tests/maptool/real."""

from contextlib import closing
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.console.controls import button
from tests.foundry import cast
from tests.foundry.evening import API, VERSIONS, Seat
from tests.foundry.world_server import WorldServer


@pytest.fixture
def join(page, visit, tmp_path):
    """Gives a user's tab in a Foundry world that has the module."""
    page.goto(visit.link)
    with page.expect_download() as saved:
        button(page, "Download for Foundry VTT").click()
    with ZipFile(saved.value.path()) as module:
        module.extractall(tmp_path / "modules")

    def join(user):
        seat = Seat(page.context.new_page())
        seat.page.goto(f"{world.url}/?user={user}&port={visit.port}")
        seat.until("globalThis.game?.ready")
        return seat

    facts = {"system": "ose", "system_version": VERSIONS["ose"][14], "generation": 14}
    with closing(WorldServer(tmp_path / "modules", **facts)) as world:
        yield join


@pytest.fixture
def gm(page, join):
    gm = join("gm")
    gm.submit(code=page.get_by_label("Pairing code").inner_text())
    gm.submit(**{"ruleset": "trollsmyth", "addon:flaws": True})
    gm.until(f"{API}.actions().length")
    return gm


def test_the_module_pairs_and_is_shut_out_when_revoked(page, gm):
    troll = gm.place(cast.TROLL)
    gm.click("damage", targets=[troll], options={"amount": 7})
    gm.until_value(troll, "system.hp.value", 90)
    expect(page.locator(".standing")).to_contain_text("Connected")

    button(page, "Revoke").click()
    button(page.get_by_role("dialog"), "Revoke").click()
    expect(page.locator(".standing")).to_contain_text("Not paired")
    gm.click("damage", targets=[troll], options={"amount": 7})
    expect(gm.indicator).to_contain_text("not connected")
    gm.run_timeouts()  # it tries again
    expect(gm.indicator).to_contain_text("Set up")
    assert gm.value(troll, "system.hp.value") == 90


def test_a_players_flaw_waits_for_the_gm(gm, join):
    alice, green = join("alice"), gm.place(cast.GREEN)
    before = gm.value(green, "system.details.xp.value")
    alice.click("flaw", green, options={"flaw": "pride"})
    expect(gm.cards.last).to_contain_text("hindered by pride. Allow it?")
    expect(alice.cards.last).to_contain_text("The GM has a question")
    expect(alice.cards.get_by_role("button")).to_have_count(0)
    assert gm.value(green, "system.details.xp.value") == before

    gm.press("Yes")
    expect(alice.cards.last).to_contain_text("is hindered by pride")
    assert gm.value(green, "system.details.xp.value") > (before or 0)
