import pytest

from tests.fight import Fight
from tests.game import KNIGHT, Game
from trollbridge.errors import Refusal
from trollbridge.rules import shortcuts_of

HERO = {"role": "pc", "class": "fighter", "level": 5, "hp": 30, "ac": 9}
CLAWS = [{"name": "claw", "count": 2, "damage": "1d3"}, {"name": "bite", "damage": "2d4"}]
SPIKES = [{"name": "spike", "count": 3, "damage": "1d6", "missile": True}]
CAT = {"hd": 3, "hp": 14, "ac": 5, "attacks": [CLAWS, SPIKES]}
RAT = {"hd": 1, "hp": 4, "ac": 7, "damage": "1d4"}


def fight(cat=None, **more):
    return Fight("trollsmyth", ann=HERO, bob=HERO, cat=CAT | (cat or {}), **more)


def test_attack_plays_the_whole_first_routine_in_order():
    mauled = fight().do("attack", "cat", "ann", "attack 18 2 18; damage 2 3 4")
    assert mauled.ann.hp == 21
    assert [line.split(":")[0] for line in mauled.card.split("\n") if "against" in line] == [
        "Claw",
        "Claw",
        "Bite",
    ]


def test_its_blows_are_dealt_out_between_targets():
    mauled = fight().do("attack", "cat", "ann bob", "attack 18 18 18; damage 1 2 3 4")
    assert (mauled.ann.hp, mauled.bob.hp) == (22, 28)


def test_it_stops_when_its_target_is_dead():
    killed = fight(rat=RAT | {"hp": 1}).do("attack", "cat", "rat", "attack 18; damage 2")
    assert killed.card.count("against AC") == 1


def test_it_turns_from_the_dead_to_the_next_target():
    killed = fight(rat=RAT | {"hp": 1}).do("attack", "cat", "rat ann", "attack 18 18 18; damage 2 1 1 1")
    assert killed.ann.hp == 27


@pytest.mark.parametrize(
    ("routine", "blows"), [("2", 3), ("3 × spike", 3), ("spike", 1), ("Claw", 1), ("2 × claw, bite", 3)]
)
def test_one_attack_or_another_routine(routine, blows):
    dice = "attack" + " 2" * blows
    assert fight().do("attack", "cat", "ann", dice, routine=routine).card.count("Miss.") == blows


def test_an_attack_that_it_lacks_is_refused_by_name():
    with pytest.raises(Refusal, match="Choose from: bite, claw, spike"):
        fight().do("attack", "cat", "ann", routine="bight")


def test_more_targets_than_blows_are_refused():
    with pytest.raises(Refusal, match="3 attacks for 4 targets"):
        fight(a=RAT, b=RAT).do("attack", "cat", "ann bob a b")


def test_a_stat_blocks_numbers_get_no_bonus_for_strength():
    gore = {"name": "gore", "damage": "1d6+4", "attack_bonus": 6}
    gored = fight({"str": 18, "attacks": [gore]}).do("attack", "cat", "ann", "attack 4; damage 1")
    assert gored.ann.hp == 25
    assert "+6 attack bonus = 10" in gored.card


def test_what_the_rules_cannot_play_is_told_to_the_gm_at_each_hit():
    bite = {"name": "bite", "damage": "1d4", "note": "swallows whole"}
    bitten = fight({"attacks": [bite]}).do("attack", "cat", "ann", "attack 18; damage 1")
    assert "bite: swallows whole" in bitten.card
    assert "swallows" not in bitten.public


@pytest.mark.parametrize("action", ["equip", "set-up"])
def test_a_weapon_that_it_is_given_comes_before_its_claws(action):
    armed = fight().do(action, "cat", weapon="sword").do("attack", "cat", "ann", "attack 2")
    assert armed.card.startswith("Sword")
    assert armed.do("attack", "cat", "ann", "attack 2 2 2", routine="2").card.startswith("Claw")


def test_every_shortcut_plays():
    armed = fight({"weapon": "sword"})
    shortcuts = shortcuts_of(armed.rules, armed.tokens["cat"])
    assert [each.label for each in shortcuts] == ["2 × claw, bite", "3 × spike", "Sword"]
    for each, first in zip(shortcuts, ("Claw", "Spike", "Sword"), strict=True):
        assert fight({"weapon": "sword"}).do(each.action, "cat", "ann", **each.options).card.startswith(first)


def test_a_mob_is_dealt_its_targets_in_turn_and_passes_over_the_fallen():
    mob = fight(pup=RAT | {"hp": 1}, a=RAT, b=RAT, c=RAT, d=RAT)
    mob.do("attack", "a b c d", "pup ann", "attack 15 15 15 15; damage 1 2 3 4")
    assert (mob.pup.has, mob.ann.hp) == ({"dead"}, 21)


def test_a_mob_stops_when_nobody_is_standing():
    mob = fight(pup=RAT | {"hp": 1}, a=RAT, b=RAT, c=RAT).do("attack", "a b c", "pup", "attack 15; damage 1")
    assert "No target is left standing for b, c." in mob.card


def test_a_mob_goes_on_without_those_who_cannot_act():
    mob = fight(a=RAT | {"conditions": "dead"}, b=RAT | {"conditions": "asleep"}, c=RAT)
    mob.do("attack", "a b c", "ann bob", "attack 15; damage 3")
    assert (mob.ann.hp, mob.bob.hp) == (27, 30)
    assert "Not able to act: b." in mob.card
    with pytest.raises(Refusal, match="a cannot act"):
        mob.do("attack", "a b", "ann")


def test_a_routine_stops_for_a_question_and_is_undone_as_one():
    game = Game()
    knight, cat = game.add("Knight", KNIGHT, shield=True), game.add("Cat", CAT)
    before = game.token(knight), game.token(cat)
    (question,) = game.click("attack", knight, actor=cat, dice="attack 19 19 19; damage 1 2 3 4")
    assert (question.topic, game.hp(knight)) == ("splinter", 20)
    (card,) = game.click("answer", options={"question": question.question, "choice": "yes"})
    assert game.hp(knight) == 11
    game.press(card, "Undo")
    assert (game.token(knight), game.token(cat)) == before
