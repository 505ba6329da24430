"""What a player's own MapTool does not show, its chat and its tracker do not tell."""

# ruff: noqa: F811

import json

import pytest

from tests.maptool.real.program import wait_for
from tests.maptool.real.test_players import ann, table  # noqa: F401

WALL = {"shape": "rectangle", "x": 500, "y": -2000, "w": 20, "h": 4000, "thickness": 4, "fill": 1}


@pytest.fixture
def lurker(gm):
    token = gm.add_token("Lurker", HP="31", AC="3")
    gm.press("Set up token", token, Weapon="Spear", **{"Or hit": "4"})
    gm.evaluate(f'moveToken(700, 100, 1, "{token}")')
    return token


def build_wall(gm, knight):
    gm.evaluate(f'setHasSight(1, "{knight}") + setSightType("Normal", "{knight}") + setMapVision("Day")')
    gm.evaluate(f"drawVBL('{json.dumps(WALL)}')")


def hide(gm, how, knight, lurker):
    match how:
        case "behind a wall":
            build_wall(gm, knight)
        case "under fog":
            build_wall(gm, knight)
            gm.evaluate('toggleFoW() + exposePCOnlyArea() + setMapVision("Off")')
        case "for its owner only":
            gm.evaluate(f'setOwnerOnlyVisible(1, "{lurker}")')


def told_after(gm, ann, knight):
    """All that Ann's chat has shown."""
    gm.press("Saving throw", knight)
    return ann.awaits("Saving throw: Knight")


@pytest.mark.parametrize("how", ["under fog", "behind a wall", "for its owner only"])
def test_a_monster_out_of_sight_is_on_no_players_card_or_tracker(gm, knight, goblin, lurker, ann, how):
    hide(gm, how, knight, lurker)
    assert "Lurker takes 2" in gm.press("Damage", goblin, lurker, Damage="2")
    assert "Lurker" in gm.press("Initiative", knight, goblin, lurker)
    gm.press("Attack", lurker, Dice="attack 20; damage 5")
    assert ann.awaits("Splinter the shield")
    ann.click_link("No")
    wait_for(lambda: gm.hp(knight) == 7)

    told = told_after(gm, ann, knight)
    assert "Goblin takes 2" in told and "Someone unseen attacks Knight" in told
    assert "Lurker" not in told and "Spear" not in told
    listed = {entry["tokenId"] for entry in ann.json("getInitiativeList()")["tokens"]}
    assert listed - {lurker} == {knight, goblin}
    assert (lurker in listed) == (how == "for its owner only")  # whose entry MapTool itself hides


def test_a_monster_that_comes_into_sight_is_named(gm, knight, lurker, ann):
    hide(gm, "behind a wall", knight, lurker)
    gm.evaluate(f'moveToken(300, 200, 1, "{lurker}")')
    gm.press("Damage", lurker, Damage="2")
    assert ann.awaits("Lurker takes 2")


def test_a_hidden_map_tells_nothing(gm, knight, ann):
    home = gm.evaluate("getCurrentMapID()")
    gm.do("map", "Lair")
    gm.evaluate("setMapVisible(0)")
    dragon = gm.add_token("Dragon", HP="50", AC="0")
    assert "Dragon takes 2" in gm.press("Damage", dragon, Damage="2")
    gm.evaluate(f'setCurrentMap("{home}")')
    assert "Dragon" not in told_after(gm, ann, knight)


def test_a_player_is_told_what_they_see_while_the_gm_looks_at_another_map(gm, knight, goblin, ann):
    gm.do("map", "Lair")
    ann.press("Attack", knight, Modifier="+30")
    assert ann.awaits("Knight attacks Goblin")


@pytest.mark.parametrize("how", ["under fog", "behind a wall"])
def test_a_monster_out_of_sight_is_not_offered_or_named_in_the_panel(gm, knight, goblin, lurker, ann, how):
    hide(gm, how, knight, lurker)
    gm.evaluate(f'addToInitiative(0, 1, "{lurker}")')
    gm.do("next")
    told_after(gm, ann, knight)
    ann.press("Panel")
    assert "Someone unseen" in ann.panel()
    ann.do("press", "Attack")
    assert [item.split()[0] for item in ann.dialog()["Target"]["items"]] == ["Goblin", "Knight"]
