"""The manual's first walk, played in the console with the page's own dice.

To retake the README's picture: SCREENSHOT=docs/images/console.png pytest tests/manual/test_first_evening.py
"""

import os
import re

from playwright.sync_api import expect

from tests.browser import browser  # noqa: F401
from tests.console.conftest import page, visit  # noqa: F401
from tests.console.controls import button
from tests.manual import pages

FOES = ["Goblin 1", "Goblin 2", "Ghoul"]


class Walk:
    def __init__(self, tab):
        self.tab, self.chat = tab, tab.get_by_role("log")
        self.dice = iter(re.findall(r"Dice: `(.*?)`", pages.page("first-evening")))
        self.cards = iter(pages.blocks("first-evening", "text"))

    def choose_rules(self):
        self.tab.get_by_label("Rule set").select_option(label="B/X")
        self.tab.get_by_role("combobox", name="Fight").select_option(label="A night in the barrow")
        expect(self.tab.get_by_role("radio", name="Ghoul")).to_be_attached()
        self.tab.get_by_text("Add-ons (0)").click()
        for count, addon in enumerate(["Shields shall be splintered", "Death & Dismemberment (2d6)"], 1):
            self.tab.get_by_label(addon).check()
            expect(self.tab.get_by_text(f"Add-ons ({count})")).to_be_visible()
        self.tab.get_by_text("Add-ons (2)").click()

    def press(self, action, actor=None, targets=(), spell=None):
        """With targets, it types the page's next dice."""
        button(self.tab.get_by_label("Actions"), action).click()
        dialog = self.tab.get_by_role("dialog")
        if actor:
            dialog.get_by_label("Who does it").select_option(label=actor)
        if spell:
            dialog.get_by_role("combobox", name="Spell").select_option(label=f"{spell} (level 1)")
        if targets:
            for box in dialog.get_by_role("group", name="To whom").locator("label").all():
                box.locator("input").set_checked(box.inner_text().strip() in targets)
            dialog.get_by_text("More", exact=True).click()
            dialog.get_by_label("Dice that you rolled by hand").fill(next(self.dice))
        button(dialog, action).click()
        expect(dialog).to_have_count(0)

    def sees_the_next_card(self):
        for line in next(self.cards).splitlines():
            expect(self.chat).to_contain_text(line)


def test_the_walk(page, visit):  # noqa: F811
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.goto(visit.link)
    page.get_by_text("Try the practice table").click()
    walk = Walk(page)
    walk.choose_rules()

    walk.press("Torch or lantern", "Ysolde")
    walk.press("Cast", "Mira", FOES, spell="Sleep")
    walk.sees_the_next_card()
    walk.press("Attack", "Ghoul", ["Brann"])
    walk.sees_the_next_card()
    button(walk.chat, "Yes").click()
    walk.sees_the_next_card()
    walk.press("Attack", "Ghoul", ["Mira"])
    walk.sees_the_next_card()
    if path := os.environ.get("SCREENSHOT"):
        button(page, "Next turn").click()
        expect(page.get_by_label("Tracker")).to_contain_text("Ghoul’s turn")
        page.screenshot(path=path)
    button(walk.chat, "Tourniquet: Mira").click()
    expect(walk.chat).to_contain_text("Bleeding ends")
    walk.press("Turn undead", "Ysolde", ["Ghoul"])
    walk.sees_the_next_card()

    button(page.get_by_label("Actions"), "End fight").click()
    expect(walk.chat).to_contain_text("The fight is over")
    walk.press("Award XP")
    walk.sees_the_next_card()
    for _ in range(5):
        walk.press("Dungeon turn")
    walk.sees_the_next_card()
    expect(walk.chat).not_to_contain_text("never rolled")
    assert [*walk.dice, *walk.cards] == []
