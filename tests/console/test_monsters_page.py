"""Pasting monsters, in real Chromium."""

from playwright.sync_api import expect

from tests.console.controls import button, follow

CAT = "Scree Cat\nAC: 5\nHD: 3\nAttacks: 2 claws/1 bite\nDamage: 1-3/1-3/2-15\nMorale: 8"


def test_a_monster_is_shown_as_understood_and_then_saved(page, open_at, tmp_path):
    open_at("House rules")
    follow(page, "Paste monsters")
    page.get_by_label("The stat blocks").fill(CAT)
    expect(page.locator(".charts")).to_contain_text("2 × claw (1d3)")
    expect(page.locator(".charts")).to_contain_text('Left to you: Damage could not be read: "2-15"')
    button(page, "Save").click()
    expect(page.get_by_role("status").last).to_contain_text("Saved Scree Cat")
    assert (tmp_path / "rules" / "scree-cat.toml").exists()


def test_one_is_pasted_on_to_a_token_at_the_practice_table(page, open_at):
    open_at("Practice table")
    button(page.get_by_label("Actions"), "Set up token").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("More", exact=True).click()
    dialog.get_by_label("Or paste a stat block").fill(CAT)
    dialog.get_by_label("Role").select_option("boss")
    button(dialog, "Set up token").click()
    expect(page.get_by_role("log")).to_contain_text("2 × claw +2 for 1d3")
