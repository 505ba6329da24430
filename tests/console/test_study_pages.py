"""House rules, Paste a table and Duel odds in real Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console.controls import button, follow

EXAMPLES = Path(__file__).parents[2] / "examples" / "house-rules"
MINE = 'format = 1\nextends = "trollsmyth"\n'


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "rules").mkdir(exist_ok=True)
    return tmp_path / "rules"


def test_a_chart_says_what_damage_it_assumes(page, visit, open_at, rules):
    shutil.copy(EXAMPLES / "overkill.toml", rules)
    visit.bridge.library.reload()
    open_at("House rules")
    page.get_by_label("Rule set").select_option("overkill")
    chart = page.get_by_role("region", name="Overkill")
    expect(chart).to_contain_text("for a blow of 5 damage")
    expect(page.locator(".chart", has_text="for a blow")).to_have_count(1)
    page.get_by_role("spinbutton", name="Damage").fill("18")
    page.get_by_role("spinbutton", name="Damage").press("Tab")
    expect(chart.get_by_role("row", name="Past all help")).to_contain_text("100%")


def test_odds_warn_of_a_mistake_and_never_use_other_rules(page, visit, open_at, rules):
    (rules / "mine.toml").write_text(MINE)
    (rules / "never.toml").write_text(f'{MINE}[tables.x]\ndice = "1d6"\nrows.1 = "Gap"')
    visit.bridge.library.reload()
    open_at("Duel odds")
    page.get_by_label("Rule set").select_option("mine")
    expect(page.locator("option[selected][value=mine]")).to_be_attached()
    dialog = page.get_by_role("dialog")
    button(page.get_by_role("region", name="Second fighter"), "Adjust…").click()
    dialog.get_by_label("Role").select_option("minion")
    dialog.get_by_label("Hit points", exact=True).fill("1")
    button(dialog, "Adjust").click()
    expect(dialog).to_be_hidden()

    (rules / "mine.toml").write_text(f"{MINE}oops = 1")
    visit.bridge.library.reload()
    button(page, "Work out the odds").click()
    expect(page.get_by_role("status")).to_contain_text("The last good rules are still in force")

    follow(page, "House rules")
    page.get_by_label("Rule set").select_option("never")
    follow(page, "Duel odds")
    expect(page.locator(".duel > .problem")).to_contain_text("never.toml")
    expect(page.get_by_label("Rule set")).to_have_value("never")
    expect(button(page, "Work out the odds")).to_have_count(0)


def test_choices_outlast_a_reload_and_a_deleted_addon_is_let_go(page, visit, open_at, rules):
    (rules / "grit.toml").write_text('format = 1\nkind = "addon"\nname = "Grit"')
    visit.bridge.library.reload()
    open_at("Duel odds")
    page.get_by_label("Rule set").select_option("bastards-blade")
    fighter = page.get_by_role("combobox", name="First fighter")
    fighter.select_option(label="Pip")
    expect(page.locator(".figure").first).to_contain_text("Pip")
    page.get_by_text("Add-ons").click()
    page.get_by_label("Grit").check()
    expect(page.get_by_label("Grit")).to_have_attribute("checked", "")
    follow(page, "House rules")
    expect(page.get_by_role("heading", name="House rules")).to_be_visible()
    page.go_back()
    page.reload()
    expect(fighter).to_have_value("party/pip")
    expect(page.get_by_label("Grit")).to_be_checked()

    (rules / "grit.toml").unlink()
    visit.bridge.library.reload()
    page.reload()
    expect(page.locator(".duel > .problem")).to_contain_text('"grit" is no longer in the rules folder')
    expect(button(page, "Work out the odds")).to_be_enabled()


def test_a_table_pasted_twice_may_replace_the_first(page, open_at, rules):
    open_at("House rules")
    for wound, choice in (("Limp", "Save this table"), ("Scar", "Replace it"), ("Burn", "Keep both")):
        follow(page, "Paste a table")
        page.get_by_label("The table").fill(f"d20 Injuries\n1-10 {wound}\n11-20 Fine")
        button(page, choice).click()
        expect(page.locator(".rules .chart:focus")).to_contain_text(wound)
    expect(page.get_by_role("region", name="Injuries", exact=True)).to_contain_text("Scar")
    expect(page.get_by_role("region", name="Injuries 2")).to_contain_text("Burn")
    assert "Limp" in (rules / "injuries.old").read_text()


def test_a_copied_list_keeps_its_numbers(page, open_at):
    page.set_content("<h2>Omens</h2><ol><li>Crows<li>2 <b>noons</b><li>Fog<li>Blue milk</ol>")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    open_at("House rules")
    follow(page, "Paste a table")
    page.get_by_label("The table").press("ControlOrMeta+v")
    expect(page.get_by_label("The table")).to_have_value(
        "# Omens\n1. Crows\n2. 2 noons\n3. Fog\n4. Blue milk"
    )
    expect(page.get_by_role("region", name="Omens").locator(".chance")).to_have_text(["25.0%"] * 4)


def test_addons_that_clash_cannot_be_ticked_together(page, open_at):
    def box(name):
        return page.get_by_role("checkbox", name=name)

    open_at("House rules")
    page.get_by_text("Add-ons").click()
    expect(box("Shields shall be splintered")).to_be_checked()
    page.get_by_label("Rule set").select_option("bx")
    box("Hit locations").check()
    expect(box("Death at -10")).to_be_disabled()
    expect(page.get_by_text("not with Hit locations").first).to_be_visible()
    page.get_by_label("Rule set").select_option("trollsmyth-5e")
    expect(box("Agony")).to_be_checked()
    expect(box("Hit locations")).to_have_count(0)
