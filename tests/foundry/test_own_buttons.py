"""A button that a GM has declared, in Chromium."""

from playwright.sync_api import expect

from tests.foundry import cast
from tests.house_rules import library_with_luck


def test_luck_has_its_macro_and_can_be_undone(open_world, tmp_path):
    gm = open_world(library=library_with_luck(tmp_path)).begin("mine")
    green = gm.place(cast.GREEN)
    gm.choose([green])
    gm.use("Lucky save", save="death")
    expect(gm.cards.last).to_contain_text("Luck 3 → 2")
    gm.click("undo")
    gm.click("status", targets=[green])
    expect(gm.cards.last).to_contain_text("Luck 3/3")
