"""Sheets as the game systems' packs and their users really fill them in."""

import pytest

from tests.foundry.table import FIGHTER, MONSTER, Table, shield, weapon
from tests.game import refusal, text_of


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([weapon("Battle Axe")], {"weapon": "battle-axe", "damage": None}),
        ([weapon("Sword +1")], {"weapon": "sword", "attack_plus": 1, "weapon_magical": True}),
        ([weapon("Dagger", "1d4"), weapon("Sword", "1d8")], {"weapon": "sword", "offhand": "dagger"}),
        (
            [weapon("Dagger", "1d4"), weapon("Sword"), shield(equipped=True)],
            {"offhand": None, "shield": True},
        ),
        ([weapon("Long Bow", "1d8", melee=False), weapon("Mace")], {"weapon": "mace", "offhand": None}),
        ([weapon("Long Bow", melee=False), weapon("Sword", equipped=False)], {"weapon": "bow"}),
        ([weapon("Spear", equipped=False)], {"weapon": "spear"}),
        ([shield(quantity=0), shield(quantity=2)], {"shield": False, "spare_shields": 3}),
        ([("Steel Helmet", "item", {})], {"helmet": True}),
    ],
)
def test_a_characters_gear_is_read_from_its_items(items, expected):
    game = Table()
    token = game.token(game.actor(FIGHTER, *items))
    assert {field: getattr(token, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([weapon("Sword", "1d8")], ("sword", None)),
        ([weapon("Club", "2d8")], ("club", "2d8")),
        ([weapon("Breath", "0"), weapon("Claw", "1d4"), weapon("Bite", "1d8 +2")], ("none", "1d8+2")),
        ([weapon("sting", "1d8 + poison")], ("none", "1d8")),
        ([weapon("Gaze", "")], (None, None)),
    ],
)
def test_a_monster_does_the_damage_that_its_sheet_says(items, expected):
    game = Table()
    token = game.token(game.actor(MONSTER, *items, details_morale="Varies"))
    assert (token.weapon, token.damage, token.morale) == (*expected, None)


@pytest.mark.parametrize(
    ("ruleset", "damage"), [("bx", "1d6"), ("labyrinth-lord", "1d6"), ("trollsmyth", None)]
)
def test_a_centaurs_club_follows_only_house_rules_that_speak_of_every_weapon(ruleset, damage):
    game = Table(ruleset=ruleset)
    token = game.token(game.actor(MONSTER, weapon("Club", "1d6")))
    assert (token.weapon, token.damage) == ("club", damage)


@pytest.mark.parametrize(("written", "xp"), [("1,250", 1250), ("10 (guard: 20)", 10), ("Varies", 0)])
def test_a_monster_is_worth_the_xp_on_its_sheet(written, xp):
    game = Table()
    assert game.token(game.actor(MONSTER, details_xp=written)).xp == xp


def test_the_zeros_of_a_new_sheet_are_not_scores():
    game = Table()
    token = game.token(game.actor(FIGHTER, scores_str_value=0, saves_death_value=0, saves_breath_value=15))
    assert (token.strength, dict(token.saves)) == (10, {"breath": 15})


def test_a_retainer_is_a_henchman_until_the_gm_says_otherwise():
    game = Table()
    porter = game.actor(FIGHTER, retainer_enabled=True)
    assert game.token(porter).role == "henchman"
    game.click("set-up", porter, options={"role": "pc"})
    assert game.token(porter).role == "pc"


def test_an_unknown_weapon_is_asked_about_once():
    game = Table()
    hero = game.actor(FIGHTER, weapon("Frostbite", bonus=2), weapon("Sword", equipped=False))
    ogre = game.actor(MONSTER)
    assert "Set up token" in refusal(game.click("attack", ogre, actor=hero))
    game.click("set-up", hero, options={"weapon": "sword"})
    assert "1d20 [9] +2" in text_of(game.click("attack", ogre, actor=hero, dice="attack 9"))
    assert game.items(hero, "system.equipped") == [True, False]


def test_equip_draws_the_item_with_its_own_bonus():
    game = Table()
    hero = game.actor(FIGHTER, weapon("Sword +2"), weapon("Dagger +1", equipped=False))
    game.click("equip", actor=hero, options={"weapon": "dagger"})
    assert (game.items(hero, "system.equipped"), game.token(hero).damage_plus) == ([False, True], 1)
    game.click("undo")
    assert (game.items(hero, "system.equipped"), game.token(hero).damage_plus) == ([True, False], 2)


def test_undo_leaves_a_weapons_dice_with_that_weapon():
    game = Table()
    ogre = game.actor(MONSTER, weapon("Sword", "1d8"), weapon("Club", "2d8"))
    game.table.actors[ogre].values["flags.trollbridge.weapon"] = "id0"
    game.click("equip", actor=ogre, options={"weapon": "club"})
    assert game.token(ogre).damage == "2d8"
    game.click("undo")
    assert (game.token(ogre).weapon, game.token(ogre).damage) == ("sword", None)


def test_a_splintered_shield_is_no_spare_and_undo_brings_back_the_same_one():
    game = Table()
    hero = game.actor(FIGHTER, shield("Spare"), shield("Oaken", equipped=True))
    game.press(game.damage(5, hero)[0], "Yes")
    assert (game.items(hero, "system.quantity.value"), game.token(hero).spare_shields) == ([1, 0], 1)
    game.click("undo")
    assert game.items(hero, "system.equipped") == [False, True]

    game.press(game.damage(5, hero)[0], "Yes")
    game.click("equip", actor=hero, options={"shield": True})
    assert (game.items(hero, "system.equipped"), game.token(hero).spare_shields) == ([True, False], 0)


def test_armour_that_is_no_item_outlasts_a_shield_that_is():
    game = Table()
    hero = game.actor(FIGHTER | {"armour": "leather", "shield": True})
    game.click("equip", actor=hero, options={"armour": "plate"})
    game.press(game.damage(3, hero)[0], "Yes")
    assert game.token(hero).ac == 3


def test_a_mistake_in_a_gms_profile_is_named(tmp_path):
    file = tmp_path / "profiles" / "foundry" / "ose.toml"
    file.parent.mkdir(parents=True)
    file.write_text('extra.read.weapons.equiped = "system.held"', encoding="utf-8")
    game = Table(tmp_path)
    assert "extra.read.weapons.equiped" in refusal(game.click("status", game.actor(FIGHTER)))


def test_a_weapon_picked_once_leaves_what_the_gm_said_of_the_usual_one():
    game = Table()
    hero = game.actor(FIGHTER, weapon("Frostbite"), weapon("Dagger", "1d4", equipped=False))
    ogre = game.actor(MONSTER)
    game.click("set-up", hero, options={"weapon": "sword", "damage": "3d6"})
    for item, dice in (("Dagger", "1d6"), ("Frostbite", "3d6"), ("", "3d6")):
        cards = game.click("attack", ogre, actor=hero, item=item, dice="attack 19", round=f"fight:{item}")
        assert f"Damage: {dice}" in text_of(cards)
    assert game.token(hero).weapon == "sword"


def test_a_picked_weapon_that_the_rules_do_not_know_does_its_sheets_dice():
    game = Table()
    hero = game.actor(
        FIGHTER | {"dex": 18}, weapon("Sword"), weapon("Moonstring", "1d10", melee=False, bonus=1)
    )
    cards = game.click(
        "attack",
        game.actor(MONSTER),
        actor=hero,
        item="Moonstring",
        options={"thrown": True},
        dice="attack 15; damage 9",
    )
    assert "Moonstring: 1d20 [15] +3 DEX +1 weapon" in text_of(cards)
    assert "takes 10 damage" in text_of(cards)
