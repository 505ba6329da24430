"""The editor in real Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.console.controls import button, follow, link
from tests.game import text_of
from trollbridge.vtt.protocol import Choose

WOUNDS = "Wounds (1d6)\n1-2 Winded\n3-5 A ringing blow\n6 Only a scratch"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "rules").mkdir(exist_ok=True)
    return tmp_path / "rules" / "my-house-rules.toml"


def box(within, label):
    return within.get_by_label(label, exact=True)


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def add_effect(within, kind, to="Effects"):
    box(within, f"{to}: add an effect").select_option(label=kind)
    return group(within, kind)


def save(page):
    button(page, "Save").click()
    expect(page.get_by_role("heading", name="House rules", exact=True)).to_be_visible()


def test_a_table_and_a_spell_are_built_in_the_page_and_played_by_a_client(page, visit, open_at, mine):
    open_at("House rules")
    page.get_by_label("Rule set").select_option("bx")
    follow(page, "Paste a table")
    page.get_by_label("The table").fill(WOUNDS)
    button(page, "Save this table").click()
    follow(page, "Edit Wounds")
    box(page, "When it rolls").select_option(label="Falls to 0")
    expect(page.get_by_label("takes the place of the old rule")).to_be_checked()
    row = group(page, "Row 3-5")
    button(row, "Effects").click()
    stun = add_effect(row, "Give a condition")
    box(stun, "Condition").select_option(label="Stunned")
    box(stun, "Lasts").fill("2 rounds")
    box(add_effect(row, "Drop an item"), "Drop").select_option(label="Weapon")
    expect(row).to_contain_text("Give the condition Stunned for 2 rounds, then drop the weapon.")
    expect(page.get_by_role("region", name="Wounds")).to_contain_text("on falling to 0 hp")
    save(page)

    follow(page, "New spell")
    box(page, "Name").fill("Frost Lance")
    box(page, "Who casts it, and at what spell level").select_option("magic-user")
    box(page, "Magic-user").fill("1")
    frost = add_effect(page, "Deal damage")
    box(frost, "Damage").fill("1d4")
    frost.get_by_role("button", name="count it by level").first.click()
    box(frost, "For each").select_option("caster-level")
    box(frost, "Type").select_option("cold")
    expect(page.locator(".sentence")).to_have_text("Deal 1d4 per caster-level cold damage.")
    save(page)

    written = tomllib.loads(mine.read_text())
    assert (written["format"], written["extends"], written["replaces"]) == (2, "bx", "zero")
    campaign = visit.pair()
    campaign.say(Choose(ruleset="my-house-rules"))
    mage = campaign.add("Mira", {"role": "pc", "class": "magic-user", "level": 2, "hp": 6, "max_hp": 6})
    knight = campaign.add("Aldo", {"role": "pc", "class": "fighter", "hp": 5, "max_hp": 5, "weapon": "sword"})
    dice = "damage 2 3; table 4"
    campaign.say(campaign.make("cast", knight, actor=mage, options={"spell": "frost-lance"}, dice=dice))
    assert campaign.sheets[knight].values["hp"] == 0
    card = text_of([campaign.last_card])
    for words in ("Frost Lance", "A ringing blow", "Stunned", "2 rounds", "sword"):
        assert words in card, card
    assert "Dead" not in card


def test_a_mistake_is_shown_beside_its_field_and_nothing_is_saved(page, open_at, mine):
    open_at("House rules")
    follow(page, "New condition")
    box(page, "Lasts").fill("2 fortnights")
    expect(page.locator("[data-place=lasts] .mistake")).to_contain_text("not a length of time")
    expect(page.locator(".mistake")).to_have_count(1)
    button(page, "Save").click()
    expect(page.locator("[data-place=name] .mistake")).to_have_text("Give it a name.")
    assert not mine.exists()

    page.reload()
    expect(box(page, "Lasts")).to_have_value("2 fortnights")
    box(page, "Lasts").fill("2 weeks")
    box(page, "Name").fill("<img src=x onerror=alert(1)> Gout")
    box(page, "Numbers that it changes").select_option("move")
    button(page.locator(".pair"), "More options").click()
    box(page, "Times").fill("0.5")
    save(page)
    expect(link(page, "<img src=x onerror=alert(1)> Gout")).to_be_visible()
    [gout] = tomllib.loads(mine.read_text())["conditions"].values()
    assert (gout["lasts"], gout["changes"]) == ("2 weeks", {"move": {"times": 0.5}})


def test_a_ruling_changes_and_a_change_made_elsewhere_is_not_overwritten(page, visit, open_at, mine):
    mine.write_text('format = 2\nextends = "bx"\n\n[rulings]\ncriticals = "range" # as Sam plays it\n')
    visit.bridge.library.reload()
    open_at("House rules")
    page.get_by_label("Rule set").select_option("my-house-rules")
    expect(link(page, "Rulings")).to_be_visible()
    follow(page, "Change a ruling")
    box(page, "Natural 1 misses").uncheck()
    mine.write_text(elsewhere := mine.read_text().replace("range", "natural-20"))
    button(page, "Save").click()
    expect(page.locator(".mistake")).to_contain_text("changed elsewhere")
    assert mine.read_text() == elsewhere

    button(page, "Drop my changes, and open it afresh").click()
    expect(box(page, "Criticals")).to_have_value("natural-20")
    box(page, "Natural 1 misses").uncheck()
    save(page)
    assert mine.read_text() == f"{elsewhere}natural_1_misses = false\n"


def test_rename_and_delete_can_be_undone(page, open_at, mine):
    open_at("House rules")
    follow(page, "New counter")
    box(page, "Name").fill("Luck")
    box(page, "Maximum").fill("3")
    save(page)
    first = mine.read_text()
    follow(page, "Luck")
    box(page, "Name").fill("Fortune")
    save(page)
    follow(page, "Fortune")
    button(page, "Delete").click()
    button(page, "Delete it").click()
    button(page, "Undo Deleted Fortune").click()
    button(page, "Undo Renamed Luck to Fortune").click()
    expect(link(page, "Luck")).to_be_visible()
    assert mine.read_text() == first

    button(page, "Undo Added Luck").click()
    expect(page.get_by_label("Rule set")).to_have_value("trollsmyth")
    assert not mine.exists()


def test_own_rules_start_from_a_base_and_addons_and_go_to_the_practice_table(page, open_at, mine):
    open_at("House rules")
    page.get_by_label("Rule set").select_option("bx")
    page.get_by_text("Add-ons (0)").click()
    page.get_by_label("Shields shall be splintered").check()
    expect(page.get_by_label("Shields shall be splintered")).to_have_attribute("checked", "")
    follow(page, "Start your own rules from these")
    box(page, "Name").fill("My house rules")
    save(page)
    assert tomllib.loads(mine.read_text())["addons"] == ["splintered-shields"]
    button(page, "Try them at the practice table").click()
    expect(page.get_by_role("region", name="Tracker")).to_be_visible()
    expect(page.get_by_label("Rule set")).to_have_value("my-house-rules")


def test_rows_are_renumbered_added_and_pasted(page, open_at, mine):
    open_at("House rules")
    follow(page, "New table")
    box(page, "Name").fill("Omens")
    button(page, "Paste rows…").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("1-3 Crows\n4-6 Fog")
    button(page, "Use these rows").click()
    box(group(page, "Row 4-6"), "Numbers").fill("4")
    button(page, "Add a row").click()  # the box is left by this very click
    expect(page.locator("[data-place=rows] > .mistake")).to_contain_text("no row has 6")
    box(group(page, "Row 5"), "Numbers").fill("5-6")
    page.keyboard.press("Tab")
    expect(box(group(page, "Row 5-6"), "Text")).to_be_focused()
    page.keyboard.type("Blue milk")
    save(page)
    rows = tomllib.loads(mine.read_text())["tables"]["omens"]["rows"]
    assert list(rows.items()) == [("1-3", "Crows"), ("4", "Fog"), ("5-6", "Blue milk")]
