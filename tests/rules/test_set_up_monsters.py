from pathlib import Path

import pytest

from tests.fight import LIBRARY, Fight
from tests.game import KNIGHT, Game, refusal, text_of
from trollbridge.statblocks import read_stat_blocks

BLOCKS = sorted((Path(__file__).parents[1] / "rulesets" / "statblocks").glob("*.txt"))
OLD_SCHOOL = [id for id in LIBRARY.ids() if "5e" not in id]
GNASHERS = "Three gnashers (AC 7, HD 2, hp 9, 7, 4, #AT 1, D 2-5 + swallow, MV 120' (40'), Save F1, ML 8)"


@pytest.mark.parametrize("rules", OLD_SCHOOL)
def test_every_listed_monster_plays_each_of_its_routines(rules):
    monsters = LIBRARY.get(rules).monsters
    assert {"ghoul", "wight", "troll", "skeleton"} < monsters.keys()
    for id in monsters:
        fight = Fight(rules, foe={"monster": id, "hp": 9}, ogre={"hd": 9, "hp": 500, "ac": 9})
        assert "could not be read" not in fight.do("status", on="foe").card
        for number in range(len(fight.foe.attacks)):
            assert fight.do("attack", "foe", "ogre", routine=str(number + 1)).rolled
            fight.tokens["ogre"] = fight.result.request.tokens["ogre"]


@pytest.mark.parametrize("rules", ["bx", "bastards-blade", "5e"])
def test_every_layout_makes_a_monster_that_can_attack(rules):
    blocks = [block for path in BLOCKS for block in read_stat_blocks(path.read_text("utf-8"))]
    assert len(blocks) > 20
    for block in blocks:
        fight = Fight(rules, foe={"statblock": block.source}, ogre={"hd": 9, "hp": 500, "ac": 9})
        assert fight.foe.ac is not None
        assert "attack" in fight.do("attack", "foe", "ogre").rolled


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (
            "AC 5, HD 2, #AT 1, D 1-6, MV 120' (40')",
            {"bx": (5, 120), "bastards-blade": (14, 12), "5e": (14, 40)},
        ),
        (
            "HD 2; AC 5[14]; Atk bite (1d6); Move 9",
            {"bx": (5, 90), "bastards-blade": (14, 9), "5e": (14, 30)},
        ),
        ("AC 15, HD 2, #At 1 bite, Dam 1d6, Mv 40', Sv F2, Ml 8", {"bx": (5, 120), "5e": (14, 40)}),
        ("Armour as chain and shield, 2 Hit Dice, Move 120', sword 1d8, Morale 8", {"bx": (4, 120)}),
    ],
)
def test_ac_and_movement_are_converted(block, expected):
    for rules, numbers in expected.items():
        foe = Fight(rules, foe={"statblock": block}).foe
        assert (foe.ac, foe.move) == numbers


def test_a_key_beside_a_monster_wins():
    fight = Fight("bx", foe={"monster": "ghoul", "ac": 2, "damage": "1d12"}, ann=KNIGHT)
    assert (fight.foe.ac, fight.foe.morale) == (2, 9)
    assert fight.do("attack", "foe", "ann", "attack 19; damage 12").ann.hp == 8


def test_blank_tokens_become_what_they_are_named_after_with_hit_points_each():
    game = Game()
    goblins = [game.add(name, {}) for name in ("Goblin 7", "goblin (2)", "Goblin B")]
    king = game.add("Goblin King", {})
    game.click("set-up", *goblins, king, dice="hit-points 8 1 5")
    assert [(game.hp(each), game.token(each).ac) for each in goblins] == [(7, 6), (1, 6), (4, 6)]
    assert game.token(king).hd is None
    assert "nothing to change" in refusal(game.click("set-up", *goblins))


def test_a_paste_deals_out_its_hit_points_tells_what_is_left_and_can_be_undone():
    game = Game()
    tokens = [
        game.add(f"Thing {number}", {"hd": 9, "immune": "fire", "attack_bonus": 7}) for number in range(4)
    ]
    before = [game.token(each) for each in tokens]
    (card,) = game.click("set-up", *tokens, options={"statblock": GNASHERS}, dice="hit-points 3 3")
    assert [game.hp(each) for each in tokens] == [9, 7, 4, 6]
    assert "AC 7, attack +1 for 1d4+1" in text_of([card])
    assert "Left to you: attack: swallow" in card.lines
    assert (game.token(tokens[0]).immune, card.public) == (None, "")
    game.press(card, "Undo")
    assert [game.token(each) for each in tokens] == before


def test_of_several_blocks_each_token_takes_its_namesake():
    game = Game()
    text = f"{GNASHERS} obey a keeper (AC 4, HD 4+1, hp 21, #AT 1, D 3-10, MV 90' (30'), Save F4, ML 10)."
    gnasher, keeper, other = (game.add(name, {}) for name in ("Gnasher 1", "Keeper", "Rat"))
    game.click("set-up", gnasher, keeper, options={"statblock": text})
    assert (game.hp(gnasher), game.hp(keeper)) == (9, 21)
    assert "2 stat blocks (gnasher, keeper)" in refusal(
        game.click("set-up", other, options={"statblock": text})
    )


def test_typed_attacks():
    game = Game()
    ogre = game.add("Ogre")
    card = game.click("set-up", ogre, options={"attacks": "2 x claw (1d3), bite (1d6 + poison)"})
    assert "2 × claw +3 for 1d3 and bite +3 for 1d6 + poison" in text_of(card)
    assert "cannot be read as attacks" in refusal(game.click("set-up", ogre, options={"attacks": "(2-15)"}))


@pytest.mark.parametrize(
    ("who", "options", "why"),
    [
        (KNIGHT, {"monster": "orc"}, "is a player character"),
        ({}, {"statblock": "A big green thing."}, "No stat block was found"),
        ({}, {"statblock": "AC 7 " * 5000}, "longer than 20,000 characters"),
        ({}, {"monster": "by-name"}, "no monster named like Grik"),
    ],
)
def test_refusals(who, options, why):
    game = Game()
    assert why in refusal(game.click("set-up", game.add("Grik", who), options=options))


def test_dice_in_place_of_hit_dice_and_dice_in_a_riders_brackets():
    block = "Mite\nArmor Class: 7\nHit Dice: 1d4 hp\nAttacks: 1 (bite)\nDamage: 2d6, poison (sleep 1d4 turns)"
    mite = Fight("labyrinth-lord", foe={"statblock": block}).do("damage", on="foe", amount=1)
    assert (mite.foe.hd, mite.foe.damage) == ("0.5", "2d6")
    assert "Hit points: 1d4" in mite.card
    assert "sleep 1d4 turns" in mite.do("status", on="foe").card
