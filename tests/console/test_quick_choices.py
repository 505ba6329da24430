"""Choices made faster than the bridge answers, in real Chromium."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.console.controls import button, follow


@contextmanager
def unanswered(page, call):
    """Holds back the page's calls of that name until the block ends."""
    held = []
    page.route(f"**/console/api/{call}", lambda route: held.append(route) if holding else route.continue_())
    holding = True
    yield
    holding = False
    for route in held:
        route.continue_()


@pytest.fixture
def monsters(page, open_at):
    """Encounter odds, with a goblin, an orc and a troll."""
    open_at("Encounter odds")
    region = page.get_by_role("region", name="Monsters", exact=True)
    for name in ("Goblin", "Orc", "Troll"):
        region.get_by_label("Add a monster").select_option(name.lower())
        expect(region.get_by_label(f"How many: {name}")).to_be_visible()
    return region


@pytest.mark.parametrize(
    ("first", "call", "then"),
    [
        ("Duel odds", "duellists", "House rules"),
        ("House rules", "rules", "Duel odds"),
        ("Encounter odds", "encounter", "Start"),
        ("Practice table", "lay-table", "Start"),
    ],
)
def test_a_choice_outlasts_leaving_the_page_at_once(page, open_at, first, call, then):
    open_at(first)
    rule_set = page.get_by_label("Rule set")
    expect(rule_set).to_have_value("trollsmyth")
    with unanswered(page, call):
        rule_set.select_option("bx")
        follow(page, then)
        follow(page, first)
    expect(rule_set).to_have_value("bx")


def test_reset_does_not_take_back_a_choice_that_is_on_its_way(page, open_at):
    open_at("Practice table")
    with unanswered(page, "lay-table"):
        page.get_by_label("Rule set").select_option("bx")
        button(page, "Reset").click()
    expect(page.locator("option[selected][value=bx]")).to_be_attached()


def test_two_quick_changes_to_a_duel_both_count(page, open_at):
    open_at("Duel odds")
    page.get_by_label("Rule set").select_option("bx")
    expect(page.locator("option[selected][value=bx]")).to_be_attached()
    page.get_by_text("Add-ons").click()
    with unanswered(page, "duellists"):
        page.get_by_role("checkbox", name="Hit locations").check()
        page.get_by_role("checkbox", name="Shields shall be splintered").check()
        page.get_by_label("The maimed and the dying fight on").check()
    expect(page.locator("input[checked]")).to_have_count(3)


def test_quick_changes_to_an_encounter_all_count(page, monsters):
    party = page.get_by_role("region", name="Party")
    members = party.get_by_role("checkbox").count()
    with unanswered(page, "encounter"):
        party.get_by_role("checkbox").nth(0).uncheck()
        party.get_by_role("checkbox").nth(1).uncheck()
        button(monsters, "Remove Goblin").click()
        monsters.get_by_label("How many: Orc").fill("7")
        button(monsters, "Remove Troll").click()
        monsters.get_by_label("Add a monster").select_option("ghoul")
    expect(monsters.locator("b")).to_have_text(["Orc", "Ghoul"])
    expect(monsters.get_by_label("How many: Orc")).to_have_value("7")
    expect(party.locator("input[checked]")).to_have_count(members - 2)


def test_odds_that_are_asked_for_at_once_are_of_the_last_choice(page, open_at):
    open_at("Duel odds")
    page.get_by_label("Rule set").select_option("bx")
    expect(page.locator("option[selected][value=bx]")).to_be_attached()
    with unanswered(page, "duellists"):
        page.get_by_role("combobox", name="First fighter").select_option(label="Mira")
        button(page, "Work out the odds").click()
    expect(page.get_by_role("status")).to_contain_text("Mira")


def test_the_click_that_ends_the_typing_of_a_count_is_not_lost(page, monsters):
    monsters.get_by_label("How many: Goblin").fill("99")
    button(page, "Work out the odds").click(delay=300)  # the bridge answers while the button is down
    expect(page.locator("section.chart")).to_contain_text("up to 100")
