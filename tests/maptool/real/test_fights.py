import re

import pytest

from tests.maptool.real.seat import DICE


def tracker(gm):
    state = gm.json("getInitiativeList()")
    return [entry["tokenId"] for entry in state["tokens"]], state["current"]


def step(gm, direction="next"):
    gm.do(direction)
    return gm.hear()


def gut(gm, token):
    """A fatal wound, with three rounds to live."""
    gm.press("Set up token", token, Shield="No")
    gm.press("Damage", token, Damage="20", Dice="table 1 2; duration 1")
    gm.press("Pass time", Rounds="57")


def test_attack_offers_the_nearest_foe_and_slays_a_minion(gm, knight, goblin):
    gm.add_token("Squire", ["Bo"], HP="3")
    gm.press("Attack", knight, Dice="attack 19; damage 4")
    hurt = gm.look_at(goblin)
    assert (hurt.properties["HP"], hurt.states, hurt.bars) == ("3", set(), {"Health": 0.5})
    gm.press("Attack", knight, Dice="attack 19; damage 3")
    slain = gm.look_at(goblin)
    assert (slain.properties["HP"], slain.states, slain.bars) == ("0", {"Dead"}, {"Health": 0})
    gm.click_link("Undo")
    back = gm.look_at(goblin)
    assert (back.properties["HP"], back.states, back.bars) == ("3", set(), {"Health": 0.5})


def test_the_shield_is_asked_about_before_hit_points_move(gm, knight, goblin):
    gm.press("Set up token", goblin, Weapon="Spear", **{"Or hit": "1"})
    assert "shield" in gm.press("Attack", goblin, Dice="attack 20; damage 5")
    assert gm.hp(knight) == 12
    gm.click_link("Yes")
    assert (gm.hp(knight), gm.look_at(knight).properties["AC"]) == (12, "5")


def test_a_double_click_counts_once(gm, knight, goblin):
    for damage in (1, 2):
        gm.press("Attack", knight, **{DICE: f"attack 19; damage {damage}"})
    gm.do("press", "Undo")
    gm.do("press", "Undo")
    assert gm.hp(goblin) == 6


def test_the_tracker_ticks_a_clock_once_a_turn_and_warns_before_a_death(gm, knight, goblin):
    gm.press("Initiative")
    order, _ = tracker(gm)
    assert order == [knight, goblin]
    gut(gm, knight)
    assert "Disabled" in gm.look_at(knight).states
    step(gm)  # the knight's turn begins
    step(gm)
    step(gm, "back")
    step(gm)
    assert "2 rounds" in gm.press("Status", knight)
    step(gm)
    assert "1 round" in step(gm)
    step(gm)
    step(gm)
    assert "Dead" not in gm.look_at(knight).states
    gm.click_link("Yes")
    assert "Dead" in gm.look_at(knight).states


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_same_round_of_a_later_fight_ticks_again(by_hand, gm, knight, goblin):
    gut(gm, knight)
    for _ in range(2):
        gm.press("Initiative", knight, goblin)
        step(gm)
        step(gm)
        if by_hand:
            gm.evaluate(f'removeFromInitiative("{knight}") + removeFromInitiative("{goblin}")')
        else:
            gm.press("End fight")
            assert gm.evaluate("getInitiativeRound()") == "-1"
        assert tracker(gm)[0] == []
    assert "1 round" in gm.press("Status", knight)


def test_a_new_round_starts_at_the_top_of_the_new_order(gm, knight, goblin):
    gm.press("Set up token", goblin, Weapon="Dagger")
    gm.press("Initiative")
    step(gm)
    gm.press("Equip", goblin, Weapon="Spear")
    while gm.evaluate("getInitiativeRound()") == "1":
        step(gm)
    assert tracker(gm) == ([goblin, knight], 0)


def test_each_side_rolls_for_initiative_in_each_round(gm, host, knight, goblin):
    gm.set_up(host, "The Bastard")
    squire = gm.add_token("Squire", ["Bo"], HP="3")
    said = gm.press("Initiative", knight, goblin, squire, Dice="initiative 2 5")
    assert "Party: 1d6 [2]" in said and "Foes: 1d6 [5]" in said
    assert tracker(gm)[0][0] == goblin
    said = [step(gm) for _ in range(4)][-1]
    rolled = dict(re.findall(r"(Party|Foes): 1d6 \[(\d)\]", said))
    places = [gm.look_at(token).initiative for token in (knight, squire, goblin)]
    assert places == [rolled["Party"], rolled["Party"], rolled["Foes"]]


def test_time_reaches_a_wounded_token_on_another_map(gm, knight):
    gut(gm, knight)
    gm.do("map", "Cellar")
    gm.press("Pass time", gm.add_token("Rat"), Rounds="3")
    gm.click_link("Yes")
    assert "Dead" in gm.look_at(knight).states


def test_time_passes_for_a_selection_alone_only_if_the_gm_says_so(gm, knight, goblin):
    rat = gm.add_token("Rat")
    gut(gm, knight)
    gm.press("Pass time", goblin, rat, Rounds="1")
    assert "2 rounds" in gm.press("Status", knight)
    gm.press("Pass time", goblin, rat, Rounds="1", Who="Goblin, Rat only")
    gm.press("Rest", goblin, Who="Goblin only")
    assert "2 rounds" in gm.press("Status", knight)


def test_end_fight_takes_no_notice_of_the_selection(gm, knight, goblin):
    gm.press("Add wound", knight, Wound="Stunned")
    gm.do("map", "Cellar")
    gm.select(gm.add_token("Rat"))
    gm.do("press", "End fight")
    assert gm.dialog()["Who"]["items"] == ["Everyone, on every map"]
    gm.submit()
    assert "Knight: Stunned ends" in gm.hear()


def test_a_hidden_foe_is_marked_and_comes_after_one_in_plain_sight(gm, knight, goblin):
    gm.add_token("Orc")
    gm.evaluate(f'setLayer("GM", "{goblin}")')
    gm.select(knight)
    gm.do("press", "Attack")
    offered = [item.strip() for item in gm.dialog()["Target"]["items"]]
    assert offered == ["Orc (10 away)", "Goblin (5 away, hidden)", "Knight (self)"]


def test_a_state_that_the_campaign_adds_is_used(gm, knight, goblin):
    gm.press("Add wound", knight, Wound="Stunned")
    gm.do("state", "Stunned")
    gm.press("Add wound", goblin, Wound="Stunned")
    assert (gm.look_at(knight).states, gm.look_at(goblin).states) == ({"Incapacitated"}, {"Stunned"})
    assert "Stunned" in gm.press("Status", knight)


def test_a_state_taken_off_by_hand_ends_its_condition(gm, knight):
    gm.press("Add wound", knight, Wound="Knocked")
    assert gm.look_at(knight).states == {"Prone"}
    gm.evaluate(f'setState("Prone", 0, "{knight}")')
    assert "Knocked" not in gm.press("Status", knight)


def test_a_double_click_on_undo_takes_back_one_fireball_though_that_is_slow(gm):
    horde = [gm.add_token(f"Orc {number}", HP="9") for number in range(40)]
    gm.press("Damage", *horde, Damage="1")
    gm.press("Damage", *horde, Damage="4")
    assert set(map(gm.hp, horde)) == {4}
    gm.select()
    gm.do("press", "Undo")
    gm.do("press", "Undo")
    assert set(map(gm.hp, horde)) == {8}


def test_a_click_says_how_far_off_the_target_is_and_who_is_beside_it(gm, host, knight, goblin):
    beside, _apart = gm.add_token("Beside"), gm.add_token("Apart")
    gm.evaluate(f'moveToken(20, 1, 0, "{goblin}") + moveToken(21, 2, 0, "{beside}")')
    gm.press("Attack", knight, Target="Goblin")
    assert (host.clicks()[-1]["distances"], host.clicks()[-1]["near"]) == ({goblin: 95}, [beside])


def test_impersonating_a_token_changes_nothing(gm, knight, goblin):
    gm.do("type", f"/im {knight}")
    gm.press("Attack", knight, Dice="attack 19; damage 4")
    gm.do("type", "/im")
    assert (gm.hp(knight), gm.hp(goblin)) == (12, 3)
