"""The console in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console.controls import button, follow
from tests.console.visit import visiting
from tests.game import KNIGHT

MARKUP = "<img src=x onerror=alert(1)> & <b>co</b>"


def test_a_newcomer_fights_a_round_by_keyboard(page, visit):
    page.goto(visit.link)
    expect(page.get_by_label("Pairing code")).to_have_text(visit.call("overview")["code"])
    assert visit.secret not in page.url
    page.get_by_role("link", name="Try the practice table").press("Enter")

    tracker, chat = page.get_by_label("Tracker"), page.get_by_role("log")
    button(tracker, "Attack Red Knight").press("Enter")
    expect(chat).to_contain_text("Green Knight attacks Red Knight")
    expect(button(tracker, "Attack Green Knight")).to_be_focused()

    button(page.get_by_label("Actions"), "Attack").press("Enter")
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_label("Dice that you rolled by hand").fill("attack 18; damage 4 4")
    page.keyboard.press("Enter")
    expect(chat.locator(".question button:focus")).to_be_visible()  # whether to splinter the shield
    expect(button(tracker, "Next turn")).to_be_disabled()
    page.keyboard.press("Enter")

    expect(tracker).to_contain_text("Round 2")
    expect(page.get_by_text("12 / 21 hp")).to_be_visible()
    expect(button(tracker, "Attack Red Knight")).to_be_focused()

    button(chat, "Undo").first.press("Enter")
    expect(page.get_by_text("21 / 21 hp")).to_be_visible()
    expect(tracker).to_contain_text("Red Knight’s turn")


def test_a_campaigns_log_is_live_and_its_text_stays_text(page, visit):
    campaign = visit.pair(MARKUP)
    token = campaign.add(MARKUP, KNIGHT)
    page.goto(visit.link)
    follow(page, MARKUP)
    expect(page.get_by_role("log")).to_have_text("No cards yet.")

    campaign.click("add-wound", token, condition="bleeding-out", lasts="3 rounds")
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    expect(page.locator(".party")).to_contain_text(MARKUP)
    expect(page.locator(".party")).to_contain_text("dies in 3 rounds")
    assert page.locator("main img").count() == 0

    with page.expect_download() as saved:
        button(page, "Save the log as Markdown").click()
    notes = Path(saved.value.path()).read_text("utf-8")
    assert notes.startswith(r"# \<img")
    assert "dies in 3 rounds" in notes

    follow(page, "Start")
    button(page, "Revoke").click()
    button(page.get_by_role("dialog"), "Revoke").click()
    expect(page.get_by_text("Not paired")).to_be_visible()


def test_without_its_secret_the_page_says_where_the_link_is(page, visit):
    page.goto(f"http://127.0.0.1:{visit.port}/#secret=stale")
    expect(page.get_by_role("main")).to_contain_text("Open the one that the bridge's window shows")
    page.goto(visit.link)
    expect(page.get_by_label("Pairing code")).to_be_visible()


def test_after_a_restart_the_page_asks_for_the_new_link(page, tmp_path):
    with visiting(tmp_path / "restarted") as first:
        page.goto(first.link)
        expect(page.get_by_label("Pairing code")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_label("Pairing code")).to_have_count(0)
    with visiting(tmp_path / "restarted", first.port):
        expect(page.get_by_role("main")).to_contain_text("Open the one that the bridge's window shows")


def test_campaigns_follows_pairing_revoking_and_removing(page, visit, open_at):
    open_at("Campaigns")
    title = page.get_by_role("heading", level=1)
    expect(title).to_have_text("No campaign yet")
    kept, revoked = visit.pair("Barrowmaze"), visit.pair("Stonehell")
    expect(title).to_have_text("Stonehell")
    (key,) = visit.bridge.registry.campaigns[revoked.id].keys
    visit.call("revoke", campaign=revoked.id, key=key.digest)
    expect(title).to_have_text("Barrowmaze")

    brann = kept.add("Brann", KNIGHT)
    kept.click("damage", brann, amount=1)
    button(page, "Remove Brann").click()
    button(page.get_by_role("dialog"), "Remove").click()
    expect(page.locator(".party")).not_to_contain_text("Brann")
    kept.click("damage", brann, amount=2)
    expect(page.locator(".party")).to_contain_text("17 / 20 hp")

    page.get_by_role("combobox", name="Campaign").select_option(label="Stonehell (not paired)")
    button(page, "Remove this campaign").click()
    button(page.get_by_role("dialog"), "Remove").click()
    expect(title).to_have_text("Barrowmaze")
    expect(page.get_by_role("combobox")).to_have_count(0)


def test_a_pasted_table_is_charted_saved_and_rolled(page, visit):
    page.goto(visit.link)
    follow(page, "House rules")
    shipped = page.get_by_role("region", name="Death & Dismemberment")
    expect(shipped.get_by_role("row", name="A bone breaks")).to_contain_text("25.0%")

    follow(page, "Paste a table")
    page.get_by_label("The table").fill("Roll 2d6\n2-6 Trips.\n9-12 Recovers.")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("7")
    expect(button(page, "Save this table")).to_be_disabled()

    page.get_by_label("The table").fill("Roll 2d6\n2-6 Trips.\n7 Slips.\n8-12 Recovers.")
    page.get_by_label("Name").fill(MARKUP)
    chart = page.get_by_role("region", name=MARKUP)
    expect(chart.locator(".chance")).to_have_text(["41.7%", "16.7%", "41.7%"])
    widths = [bar.bounding_box()["width"] for bar in chart.locator(".bar > span").all()]
    assert widths[1] / widths[0] == pytest.approx(6 / 15, abs=0.01)

    button(page, "Save this table").click()
    expect(page.locator(".files")).to_contain_text(".toml")
    expect(chart).to_be_focused()
    expect(chart).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0

    follow(page, "Practice table")
    button(page, "Roll a table").click()
    page.get_by_role("dialog").locator("[data-option=table]").select_option(label=MARKUP)
    button(page.get_by_role("dialog"), "Roll a table").click()
    expect(page.get_by_role("log")).to_contain_text(MARKUP)


def test_a_duel_is_cancelled_adjusted_and_worked_out(page, visit):
    page.goto(visit.link)
    follow(page, "Duel odds")
    button(page, "Work out the odds").click()
    button(page, "Cancel").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()

    dialog = page.get_by_role("dialog")
    for corner, hit_points in (("First fighter", "30"), ("Second fighter", "1")):
        button(page.get_by_role("region", name=corner), "Adjust…").click()
        dialog.get_by_label("Role").select_option("minion")
        dialog.get_by_label("Hit points", exact=True).fill(hit_points)
        button(dialog, "Adjust").click()
        expect(dialog).to_be_hidden()
    button(page, "Work out the odds").click()
    expect(page.get_by_role("status")).to_contain_text("Green Knight wins:")
    expect(page.get_by_role("status")).to_contain_text("These odds are exact.")
