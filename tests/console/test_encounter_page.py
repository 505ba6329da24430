"""Encounter odds: its calls, and its page in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.console.controls import button
from tests.console.visit import Refused
from tests.game import KNIGHT

BANDITS = "<b>Bandit</b>s (3): AC 7, HD 1, hp 5, 4, 3, Att 1 × weapon (1d6), MV 120' (40'), Save F1, ML 8"


@pytest.fixture
def campaign(visit):
    campaign = visit.pair()
    for name in ("Brann", "Ysolde"):
        campaign.click("damage", campaign.add(name, KNIGHT), amount=4)
    return campaign


def test_a_campaigns_party_meets_monsters_under_two_rule_sets(page, open_at, campaign):
    open_at("Encounter odds")
    party, monsters = (page.get_by_role("region", name=name, exact=True) for name in ("Party", "Monsters"))
    expect(party).to_contain_text(f"{KNIGHT['hp'] - 4} / {KNIGHT['hp']} hp")
    expect(button(page, "Work out the odds")).to_be_disabled()
    party.get_by_label("Ysolde").uncheck()
    expect(party.locator("[checked]")).to_have_count(1)
    monsters.get_by_label("Add a monster").select_option("troll")
    expect(monsters).to_contain_text("Not counted: rises")

    button(page, "Paste a stat block…").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("A shopping list")
    button(dialog, "Add").click()
    expect(dialog.get_by_role("alert")).not_to_be_empty()
    dialog.get_by_role("textbox").fill(BANDITS)
    button(dialog, "Add").click()
    expect(monsters.get_by_role("spinbutton").last).to_have_value("3")
    expect(monsters.locator("b b")).to_have_count(0)

    page.get_by_label("Compare with other rules").check()
    page.get_by_role("region", name="Other rules").get_by_label("Rule set").select_option("bx")
    expect(page.locator("option[selected][value=bx]")).to_be_attached()
    page.reload()
    button(page, "Work out the odds").click()
    with_table, plain = page.locator("section.chart").all()
    expect(with_table).to_contain_text("What becomes of Brann")
    expect(with_table).not_to_contain_text("Ysolde")
    expect(with_table.get_by_role("row", name="A maiming").locator(".chance")).not_to_have_text("0%")
    expect(plain.get_by_role("row", name="A maiming").locator(".chance")).to_have_text("0%")
    expect(page.get_by_role("region", name="Taken for granted")).to_contain_text("for Troll: rises")

    button(page, "Remove Troll").click()
    expect(page.locator("section.chart")).to_have_count(0)


def test_the_figures_fill_in_as_they_are_sampled(visit):
    asked = {"party": visit.call("encounter")["party"], "foes": [{"monster": "goblin", "count": 6}]}
    with visit.post("encounter-odds", **asked) as response:
        early = next(chart for line in response if (chart := json.loads(line).get("progress")))
    assert 0 < early["share"] < 1
    assert [chance["id"] for chance in early["chances"]] == ["victory", "death", "maiming", "everyone"]


def test_what_cannot_be_fought_is_refused_by_name(visit, campaign):
    asked = {"party": visit.call("encounter")["party"], "foes": [{"monster": "goblin", "count": 99}]}
    with pytest.raises(Refused, match="up to 100"):
        visit.call("encounter-odds", **asked)
    with pytest.raises(Refused, match="no longer there"):
        visit.call("encounter-odds", **asked | {"party": "campaign/gone"})
    [goblin] = visit.call("encounter", **asked, ruleset="5e")["kinds"]
    assert 'no monster "goblin"' in goblin["problem"]
