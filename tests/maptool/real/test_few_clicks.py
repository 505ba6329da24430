"""Who is meant without being asked, and a GM's own macros."""

import json
import re
from pathlib import Path

import pytest

HIT = {"Dice": "attack 19; damage 1"}
ENDS = {"Then end": True}


@pytest.fixture
def orc(gm, knight, goblin):
    """The knight's turn, with the goblin and then an orc to follow."""
    orc = gm.add_token("Orc", HP="9", AC="6")
    gm.press("Set up token", goblin, orc, Weapon="Spear", **{"Or hit": "1"})
    for place, token in enumerate((orc, goblin, knight)):
        gm.evaluate(f'addToInitiative(0, {place}, "{token}")')
    gm.evaluate("sortInitiative(0)")
    gm.do("next")
    return orc


def aim(host):
    click = [each for each in host.clicks() if each["action"] == "attack"][-1]
    return click["actor"], click["targets"]


def turn(gm):
    return gm.evaluate("getInitiativeToken()")


def test_with_nothing_selected_it_is_for_whoever_has_the_turn(gm, host, knight, goblin, orc):
    gm.press("Attack")
    assert aim(host) == (knight, [goblin])


def test_an_impersonated_token_comes_before_the_turn(gm, host, knight, orc):
    gm.do("type", f"/im {orc}")
    gm.press("Attack", Target="Knight")
    gm.do("type", "/im")
    assert aim(host) == (orc, [knight])


def test_the_last_target_is_offered_first_while_it_lives(gm, host, knight, goblin, orc):
    gm.press("Attack", Target="Orc", Dice="attack 19; damage 5")
    gm.press("Attack", Dice="attack 19; damage 4")
    assert (gm.hp(goblin), gm.hp(orc)) == (7, 0)
    gm.press("Attack")
    assert aim(host) == (knight, [goblin])


def test_the_attacker_and_a_foe_together_need_no_dialog(gm, host, knight, orc):
    gm.select(knight, orc)
    gm.do("press", "Attack")
    assert (gm.dialog(), aim(host)) == (None, (knight, [orc]))


def test_out_of_turn_the_gm_is_asked_which_of_the_two_attacks(gm, host, knight, goblin):
    gm.press("Attack", knight, goblin, **{"Who acts": "Goblin"})
    assert aim(host) == (goblin, [knight])


def test_an_attack_ends_the_turn_and_the_tick_is_remembered(gm, goblin, orc):
    gm.press("Attack", **HIT, **ENDS)
    assert turn(gm) == goblin
    gm.press("Attack", Dice="attack 2")
    assert turn(gm) == orc


def test_the_turn_waits_for_a_question_and_outlasts_a_refusal(gm, goblin, orc):
    gm.do("next")
    assert "Not done" in gm.press("Attack", Dice="attack 99", **ENDS)
    gm.press("Attack", Dice="attack 20; damage 3")
    assert turn(gm) == goblin
    gm.click_link("No")
    assert turn(gm) == orc


def test_a_double_click_does_not_attack_for_the_next_token(gm, host, knight, goblin, orc):
    gm.press("Attack", **HIT, **ENDS)
    gm.do("back")
    gm.select(knight, goblin)
    gm.do("press", "Attack")
    gm.do("press", "Attack")
    gm.cancel()
    assert (aim(host), turn(gm)) == ((knight, [goblin]), goblin)


def test_status_is_for_the_party_here_and_those_in_the_fight(gm, knight, goblin, orc):
    gm.press("Damage", gm.add_token("Sleeper", HP="9"), Damage="1")
    said = gm.press("Status")
    assert [name in said for name in ("Knight", "Orc", "Sleeper")] == [True, True, False]


@pytest.fixture
def mob(gm, knight):
    goblins = [gm.add_token(f"Goblin {number}", HP="3", AC="6") for number in range(12)]
    gm.press("Set up token", *goblins, Weapon="Spear", **{"Or hit": "1-1"})
    gm.press("Set up token", knight, Shield="No", Maximum="90", Hit="90")
    return goblins


@pytest.mark.parametrize("button", ["Attack", "Spear"])
def test_a_dozen_goblins_attack_in_one_click(button, gm, host, knight, mob):
    before = len(host.clicks())
    gm.press(button, *mob)
    (click,) = host.clicks()[before:]
    assert (sorted(click["actors"]), click["targets"]) == (sorted(mob), [knight])
    assert host.last_card()["kind"] == "result"


def test_on_a_bands_turn_its_living_attack_with_nothing_selected(gm, host, knight, mob):
    gm.press("Initiative")
    gm.press("Damage", *mob[:3], Damage="9")
    gm.do("next")
    if turn(gm) == knight:
        gm.do("next")
    gm.press("Attack", **ENDS)
    attack = [each for each in host.clicks() if each["action"] == "attack"][-1]
    assert (sorted(attack["actors"]), turn(gm)) == (sorted(mob[3:]), knight)
    gm.press("Panel")
    assert gm.panel().count("3 hp") == 9


def test_a_mob_is_offered_all_the_foes_beside_it(gm, host, knight, mob):
    cleric, archer = gm.add_token("Cleric", ["Bo"], HP="90", AC="5"), gm.add_token("Archer", ["Bo"], HP="9")
    gm.evaluate(f'moveToken(20, 1, 0, "{archer}")')
    gm.press("Attack", *mob)
    assert sorted(host.clicks()[-1]["targets"]) == sorted([knight, cleric])


def own_buttons(gm, token):
    return gm.json(f'getMacros("json", "{token}")')


def test_a_token_has_its_own_buttons_which_follow_its_weapon(gm, host, knight, goblin):
    gm.evaluate(f'createMacro(json.set("", "label", "Shout", "command", "Hey"), "{knight}")')
    gm.press("Sword", knight, goblin)
    assert aim(host) == (knight, [goblin])
    gm.press("Set up token", knight, Weapon="Mace")
    assert sorted(own_buttons(gm, knight)) == ["Mace", "Shout"]


def test_a_dark_theme_can_read_the_orange_buttons_of_an_older_campaign(gm, host):
    place = gm.evaluate('getMacroIndexes("Attack", ",", "campaign")')
    gm.evaluate(f'setMacroProps({place}, "fontColor=default", ";", "campaign")')
    gm.set_up(host)
    assert gm.json(f'getMacroProps({place}, "json", "campaign")')["fontColor"] == "black"


def call(gm, **wishes):
    gm.do("type", f"[h, macro('click@lib:trollbridge'): '{json.dumps(wishes)}']")
    return gm.hear()


def test_the_macros_in_the_manual_work(gm, host, knight, goblin, orc):
    manual = (Path(__file__).parents[3] / "docs" / "maptool.md").read_text(encoding="utf-8")
    attack, fireball = re.findall("```mtscript\n(.*?)```", manual, re.DOTALL)
    gm.do("type", attack)
    assert (aim(host), host.clicks()[-1]["options"]) == ((knight, [orc]), {"modifier": 2})
    gm.select(goblin, orc)
    gm.do("type", fireball)
    assert gm.dialog() is None and gm.hp(goblin) < 7


def test_a_macro_may_repeat_a_click_and_type_its_dice(gm, orc):
    for _ in range(2):
        call(gm, action="attack", actor="Knight", targets=[orc], dice="attack 19; damage 2", again=1)
    assert gm.hp(orc) == 5


def test_an_option_that_a_macro_gives_has_no_box(gm, orc):
    call(gm, action="damage", targets="Orc", options={"amount": 3, "magical": 1}, dialog=1)
    assert not [label for label in gm.dialog() if label.startswith(("Damage (", "Magical"))]
    gm.submit()
    assert gm.hp(orc) == 6


@pytest.mark.parametrize(
    ("wishes", "said"),
    [
        ({"action": "attack", "target": "Orc"}, "It may hold only"),
        ({"action": "attack", "targets": ["Orc", "Nobody"]}, "must be on this map"),
        ({"action": "dance"}, "not part of the rule set"),
    ],
)
def test_a_macros_mistake_is_named(wishes, said, gm, orc):
    assert said in call(gm, **wishes)
