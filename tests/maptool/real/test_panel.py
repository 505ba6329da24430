"""The panel, and what shows under the mouse."""

from tests.maptool.real.program import wait_for
from tests.maptool.real.test_fights import gut
from tests.maptool.real.test_players import ann, table  # noqa: F401


def shows(seat, words):
    return wait_for(lambda: words in (page := seat.panel()) and page)


def fight(gm, *tokens):
    for token in tokens:
        gm.evaluate(f'addToInitiative(0, 1, "{token}")')
    gm.do("next")


def test_it_follows_the_turn_and_the_clocks(gm, knight, goblin):
    gm.press("Panel")
    gut(gm, knight)
    fight(gm, knight, goblin)
    assert "dies in 3 rounds" in shows(gm, "Round 1: Knight")
    gm.click_in_panel("Next turn")
    page = shows(gm, "Round 1: Goblin")
    assert "dies in 2 rounds" in page and "Goblin 7 hp, AC 6" in page


def test_a_box_changed_by_hand_is_shown_as_it_is(gm, knight):
    gm.press("Panel")
    assert "Knight 12/12 hp, AC 4" in gm.panel()
    gm.evaluate(f'setProperty("HP", "3 <b>x", "{knight}") + setName("<i>[Boss]", "{knight}")')
    gm.press("Panel")
    assert "<i>[Boss] HP 3 <b>x, AC 4" in gm.panel()


def test_a_secret_wound_is_for_the_gm_alone(gm, host, table, knight):  # noqa: F811
    curse = '[abilities.curse]\nactor = false\nsecret = true\ndo = { inflict = "poisoned" }\n'
    (host.rules / "mine.toml").write_text(f'name = "Mine"\nextends = "trollsmyth"\n{curse}', encoding="utf-8")
    host.bridge.library.reload()
    gm.set_up(host, "Mine")
    gm.press("Curse", knight)
    (player,) = table((gm, "GM", "GM"), (1, "Ann", "PLAYER"))
    for seat in (gm, player):
        seat.press("Panel")
    assert "Poisoned" in gm.panel() and "Poisoned" not in shows(player, "Knight")


def test_a_question_stays_until_its_owner_answers_there(gm, ann, knight, goblin):  # noqa: F811
    gm.press("Panel")
    ann.press("Panel")
    gm.press("Attack", goblin, Dice="attack 20; damage 3")
    shows(gm, "shield")
    shows(ann, "shield")
    ann.click_in_panel("No")
    assert "shield" not in shows(ann, "9/12 hp") + shows(gm, "9/12 hp")


def test_a_player_sees_the_party_and_no_monsters_numbers(gm, ann, knight, goblin):  # noqa: F811
    lurker, spy = gm.add_token("Lurker", HP="77"), gm.add_token("Spy", ["Bo"], HP="55")
    gm.add_token("Cleric", ["Bo"], HP="6")
    gm.evaluate(f'setVisible(0, "{lurker}") + setVisible(0, "{spy}")')
    ann.press("Panel")
    fight(gm, goblin, lurker)
    page = shows(ann, "Round 1: Goblin")
    assert "Knight 12/12 hp" in page and "Cleric HP 6" in page
    assert not [words for words in ("7", "Lurker", "Spy", "Next turn") if words in page]
    gm.do("next")
    assert "Lurker" not in shows(ann, "Someone unseen")


def test_hovering_shows_a_tokens_numbers_to_those_who_may_know_them(gm, ann, knight, goblin):  # noqa: F811
    gut(gm, knight)
    gm.press("Panel")
    ann.press("Panel")
    assert gm.hover(goblin).startswith("Goblin: 7 hp, AC 6 No fight")
    wait_for(lambda: ann.hover(knight).startswith("Knight: 0/12 hp, AC 4 Fatal wound: dies in 3 rounds"))
    assert "Goblin" not in ann.hover(goblin)
