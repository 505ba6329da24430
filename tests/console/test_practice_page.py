"""The practice table in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.console.controls import button
from tests.house_rules import library_with_luck

GREEN, RED = "token-1", "token-2"


@pytest.fixture
def tracker(page):
    return page.get_by_label("Tracker")


@pytest.fixture
def chat(page):
    return page.get_by_role("log")


def attack(visit, actor, target, dice):
    return visit.call("press", action="attack", actor=actor, targets=[target], dice=dice)


def begin(page, action):
    button(page.get_by_label("Actions"), action).click()
    return page.get_by_role("dialog")


def attack_with(page, dice):
    dialog = begin(page, "Attack")
    dialog.get_by_text("More", exact=True).click()
    dialog.get_by_label("Dice that you rolled by hand").fill(dice)
    button(dialog, "Attack").click()
    return dialog


def test_players_see_no_foes_numbers_and_answer_their_own_questions(page, visit, open_at, chat):
    visit.call("next-turn")
    attack(visit, RED, GREEN, "attack 18; damage 4 4")
    open_at("Practice table")
    page.get_by_label("As players see it").check()
    expect(page.locator(".figure.friend")).to_contain_text("21 / 21 hp")
    expect(page.locator(".figure.foe")).not_to_contain_text("hp")
    expect(page.locator(".figure.foe")).not_to_contain_text("AC")
    chat.locator(".question button").first.click()
    expect(chat.locator(".question")).to_have_count(0)


def test_a_mob_attacks_as_one_result_and_each_has_had_its_turn(page, visit, open_at, tracker, chat):
    table = visit.call("practice")
    bigger = next(cast["value"] for cast in table["all_casts"] if cast["value"] != table["cast"])
    table = visit.call("lay-table", ruleset=table["ruleset"], addons=[], cast=bigger)
    (first,) = (token for token in table["tokens"] if token["address"] == table["turn"])
    ally = next(token for token in table["tokens"] if token["side"] == first["side"] and token != first)
    open_at("Practice table")
    dialog = begin(page, "Attack")
    dialog.get_by_text("More", exact=True).click()
    dialog.get_by_label(f"With {ally['name']}").check()
    dialog.get_by_label("Dice that you rolled by hand").fill("attack 2 2")
    button(dialog, "Attack").click()
    expect(dialog).to_have_count(0)
    expect(chat).not_to_contain_text("never rolled")
    assert visit.call("practice")["turn"] not in (first["address"], ally["address"])


def test_a_players_flaw_waits_for_the_gm(page, visit, open_at, chat):
    visit.call("lay-table", addons=["flaws"])
    visit.call("next-turn")  # the foe's, but a player acts with their own token
    open_at("Practice table")
    page.get_by_label("As players see it").check()
    button(begin(page, "Claim a flaw"), "Claim a flaw").click()
    expect(chat.locator(".question")).to_contain_text("The GM has a question")
    expect(chat).not_to_contain_text("is hindered")
    button(chat, "Answer as the GM").click()
    expect(chat.locator(".question")).to_contain_text("Allow it?")
    button(chat, "Yes").click()
    expect(chat).to_contain_text("is hindered by a flaw")


def test_a_double_click_attacks_once(page, open_at, tracker, chat):
    open_at("Practice table")
    button(tracker, "Attack Red Knight").click()
    expect(button(tracker, "Attack Green Knight")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    button(tracker, "Undo").click()
    expect(tracker).to_contain_text("Green Knight’s turn")
    expect(chat).not_to_contain_text("Red Knight attacks")


def test_undo_takes_back_a_rounds_last_attack(page, visit, open_at, tracker, chat):
    table = visit.call("lay-table", ruleset="bastards-blade")
    for _ in table["tokens"][1:]:
        table = visit.call("next-turn")
    last = next(token for token in table["tokens"] if token["address"] == table["turn"])
    foe = next(token for token in table["tokens"] if token["side"] != last["side"])
    assert attack(visit, last["address"], foe["address"], "attack 2")["round"] == 2
    open_at("Practice table")
    button(tracker, "Undo").click()
    expect(tracker).to_contain_text(f"Round 1{last['name']}’s turn")
    expect(chat.locator(".undone", has_text=f"{last['name']} attacks")).to_be_visible()


def test_undoing_an_older_card_leaves_the_tracker_and_its_clocks_running(page, visit, open_at, tracker, chat):
    attack(visit, GREEN, RED, "attack 2")
    attack(visit, RED, GREEN, "attack 2")
    visit.call(
        "press", action="add-wound", targets=[RED], options={"condition": "bleeding-out", "lasts": "5 rounds"}
    )
    open_at("Practice table")
    button(chat.locator(".card", has_text="Green Knight attacks"), "Undo").click()
    expect(chat.locator(".undone")).to_have_count(1)
    expect(tracker).to_contain_text("Round 2")
    for turn in ("Red Knight’s turn", "Round 3"):
        button(tracker, "Next turn").click()
        expect(tracker).to_contain_text(turn)
    expect(page.locator(".figure.foe")).to_contain_text("dies in 4 rounds")


def test_healing_and_xp_are_for_friends(page, visit, open_at):
    visit.call("lay-table", cast="party")
    visit.call("press", action="damage", targets=["token-3"], options={"amount": 1})
    open_at("Practice table")
    for action, names in (("Heal", ["Pip"]), ("Award XP", ["Brann", "Ysolde", "Pip"])):
        dialog = begin(page, action)
        expect(dialog.locator("fieldset label:has(:checked)")).to_have_text(names)
        button(dialog, "Cancel").click()


def test_mistyped_dice_stay_in_their_dialog_which_lists_the_purposes(page, open_at):
    open_at("Practice table")
    dialog = attack_with(page, "attack 99")
    expect(dialog.get_by_role("alert")).to_contain_text("cannot show 99")
    expect(dialog.get_by_label("Dice that you rolled by hand")).to_have_value("attack 99")
    expect(dialog).to_contain_text("Purposes: attack, damage, table")


def test_an_addon_keeps_the_fight_other_rules_ask_first_and_end_fight_ends_it(page, visit, open_at, tracker):
    attack(visit, GREEN, RED, "attack 18; damage 5")
    open_at("Practice table")
    page.get_by_text("Add-ons").click()
    page.get_by_role("checkbox", name="Reason").check()
    expect(button(page, "Horror")).to_be_visible()
    page.get_by_label("Rule set").select_option("bastards-blade")
    button(page.get_by_role("dialog"), "Cancel").click()
    expect(page.get_by_label("Rule set")).to_have_value("trollsmyth")
    expect(page.get_by_text("23 / 28 hp")).to_be_visible()

    button(page, "End fight").click()
    expect(tracker).to_contain_text("The fight has ended")
    expect(button(tracker, "Next turn")).to_be_disabled()
    button(tracker, "Undo").click()
    expect(tracker).to_contain_text("Red Knight’s turn")


def test_a_question_is_brought_into_view(page, visit, open_at, chat):
    for _ in range(9):
        visit.call("press", action="status")
    visit.call("next-turn")
    page.set_viewport_size({"width": 390, "height": 600})
    open_at("Practice table")
    chat.locator(".card").last.scroll_into_view_if_needed()
    attack_with(page, "attack 18; damage 4 4")
    expect(chat.locator(".question button:focus")).to_be_in_viewport(ratio=1)


def test_the_big_button_stands_a_fallen_knight_up(page, visit, open_at, tracker):
    visit.call("press", action="add-wound", targets=[GREEN], options={"condition": "prone"})
    open_at("Practice table")
    button(tracker, "Stand up").click()
    expect(tracker).to_contain_text("Red Knight’s turn")
    expect(page.locator(".wounds")).to_have_count(0)


def test_cards_name_gear_as_the_rules_do(visit, open_at, chat):
    visit.call("lay-table", ruleset="trollsmyth-scifi")
    visit.call("press", action="set-up", targets=["token-3"], options={"armour": "light-powered"})
    open_at("Practice table")
    expect(chat).to_contain_text("→ light powered")


def test_a_gms_own_ability_has_its_button(page, visit, open_at, chat, tmp_path):
    library_with_luck(tmp_path)
    visit.bridge.library.reload()
    open_at("Practice table")
    page.get_by_label("Rule set").select_option("mine")
    button(begin(page, "Lucky save"), "Lucky save").click()
    expect(chat).to_contain_text("Luck 3 → 2")


def test_cast_lists_what_the_one_who_does_it_can_cast(page, visit, open_at):
    visit.call("lay-table", ruleset="bx", addons=[], cast="patrol")
    open_at("Practice table")
    dialog = begin(page, "Cast")
    spells = dialog.locator('[data-option="spell"]')
    dialog.get_by_label("Who does it").select_option(label="Cleric")
    expect(spells).to_contain_text("Cure Light Wounds (level 1)")
    expect(spells).not_to_contain_text("Fireball")
    expect(spells).to_have_value("")
    dialog.get_by_label("Who does it").select_option(label="Fighter")  # who may have a scroll
    expect(spells).to_contain_text("Fireball")
