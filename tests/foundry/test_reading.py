"""A value on a sheet is read as the game system means it, or else is refused by name."""

import pytest

from tests.foundry.table import FIGHTER, MONSTER, Table, shield, weapon
from tests.game import refusal, text_of

HERO_5E = {"role": "pc", "level": 1, "hp": 9, "max_hp": 9, "attack_bonus": 2}


def labelled(game, address, to_hit, formula):
    (item,) = game.table.actors[address].items
    item.values |= {"labels.attacks.0.modifier": to_hit, "labels.damages": [{"formula": formula}]}


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("1d6x6", "1d6!"),
        ("1d6*10", "1d6*10"),
        ("2-8", "2d4"),
        ("1d10 or by weapon", "1d10"),
        ("2d8[piercing] + venom", "2d8[piercing]"),
        ("2d6 (poison)", "2d6"),
    ],
)
def test_a_monsters_dice_are_read_as_foundry_spells_them(written, dice):
    game = Table()
    assert game.token(game.actor(MONSTER, weapon("Club", written))).damage == dice


def test_dice_in_an_attribute_explode_too():
    game = Table(system="worldbuilding")
    assert game.token(game.actor(MONSTER, attributes_damage_value="1d6x6")).damage == "1d6!"


@pytest.mark.parametrize("written", ["id8", "special", "3d6 or 2d10", "1d6 per level", "2d6 + @str", "1-7-9"])
def test_unreadable_damage_stops_that_attack_alone(written):
    game = Table()
    ogre, hero = game.actor(MONSTER, weapon("Club", written)), game.actor(FIGHTER, weapon("Sword"))
    assert "Club's damage cannot be read" in refusal(game.click("attack", hero, actor=ogre))
    game.click("attack", ogre, actor=hero, dice="attack 19; damage 4")
    assert game.token(ogre).hp == 46

    game.click("set-up", ogre, options={"damage": "3d6"})
    assert "3d6" in text_of(game.click("attack", hero, actor=ogre, dice="attack 19"))


def test_a_monsters_best_attack_is_not_guessed_past_one_that_is_unreadable():
    game = Table()
    ogre = game.actor(MONSTER, weapon("Gaze", "stone"), weapon("Club", "3d6?"), weapon("Dagger", "1d4"))
    hero = game.actor(FIGHTER)
    assert "Club's damage" in refusal(game.click("attack", hero, actor=ogre))
    game.click("equip", actor=ogre, options={"weapon": "dagger"})
    assert "Dagger" in text_of(game.click("attack", hero, actor=ogre, dice="attack 19"))


@pytest.mark.parametrize(
    ("to_hit", "formula", "named"), [("5", "1d8min2", "damage"), ("five", "1d8", "to hit")]
)
def test_an_unreadable_total_is_never_replaced_by_the_rule_sets(to_hit, formula, named):
    game = Table(system="dnd5e", ruleset="trollsmyth-5e")
    hero = game.actor(HERO_5E, ("Longsword", "weapon", {"equipped": True}))
    labelled(game, hero, to_hit, formula)
    assert f"{named} cannot be read" in refusal(game.click("attack", game.actor(MONSTER), actor=hero))


@pytest.mark.parametrize(
    ("items", "values", "named"),
    [
        ([weapon("Sword", bonus="1d4")], {}, "Sword's system.bonus"),
        ([weapon("Sword")], {"thac0_mod_melee": "good"}, "system.thac0.mod.melee"),
        ([shield(quantity="some")], {}, "Shield's system.quantity.value"),
        ([], {"saves_death_value": "high"}, "system.saves.death.value"),
        ([], {"spells_slots_1_max": "two"}, "system.spells.slots.1.max"),
    ],
)
def test_any_other_unreadable_value_is_refused_by_name(items, values, named):
    game = Table()
    hero = game.actor(FIGHTER, *items, **values)
    assert f"{named} cannot be read" in refusal(game.click("attack", game.actor(MONSTER), actor=hero))


def test_words_for_morale_or_xp_stop_only_the_clicks_that_need_them():
    game = Table()
    hero, mob = game.actor(FIGHTER), game.actor(MONSTER, details_morale="Varies", details_xp="Varies")
    assert "system.details.morale cannot be read" in refusal(game.click("morale", mob))
    game.damage(50, mob)
    assert "system.details.xp cannot be read" in refusal(game.click("xp", hero, company=(hero, mob)))


@pytest.mark.parametrize(
    ("written", "hd"), [("1hp", "1hp"), ("1 hp", "1hp"), ("1d1", "1hp"), ("1d4 hp", "0.5"), ("4d8+1", "4+1")]
)
def test_hit_dice_may_be_hit_points(written, hd):
    game = Table()
    assert game.token(game.actor(MONSTER, hp_hd=written)).hd == hd


@pytest.mark.parametrize(
    ("name", "is_helmet"),
    [
        ("Wilhelm's Cloak", False),
        ("Helmsman's whistle", False),
        ("Helm's ring", False),
        ("Greathelm", True),
        ("Helm, open", True),
    ],
)
def test_a_helmet_is_known_by_a_whole_word(name, is_helmet):
    game = Table()
    assert game.token(game.actor(FIGHTER, (name, "item", {}))).helmet == is_helmet


@pytest.mark.parametrize(
    ("fields", "item", "values", "pluses"),
    [
        (FIGHTER, weapon("Sword", "1d8", bonus=2), {}, (2, 2)),
        (FIGHTER, weapon("Sword", "1d8+1", bonus=1), {"config_ignoreBonusDamage": True}, (1, 1)),
        (FIGHTER, weapon("Sword -1"), {}, (-1, -1)),
        (FIGHTER, weapon("Sword"), {"thac0_mod_melee": 2}, (2, 2)),
        (MONSTER, weapon("Sword +1", "1d8+1"), {}, (0, 0)),
    ],
)
def test_a_weapons_plus_counts_once_and_as_its_sheet_has_it(fields, item, values, pluses):
    game = Table()
    token = game.token(game.actor(fields, item, **values))
    assert (token.attack_plus, token.damage_plus) == pluses


def test_a_silver_dagger_is_silver_as_an_item_or_as_an_attribute():
    ose, free = Table(), Table(system="worldbuilding")
    assert ose.token(ose.actor(FIGHTER, weapon("Silver Dagger"))).weapon_metal == "silvered"
    token = free.token(free.actor(FIGHTER, attributes_weapon_value="Silver dagger +1"))
    assert (token.weapon, token.weapon_metal, token.attack_plus) == ("dagger", "silvered", 1)


def test_a_retainer_gets_a_share_of_xp_and_a_bonus_on_that():
    game = Table()
    porter = game.actor(FIGHTER, details_xp_share=50, details_xp_bonus=10)
    game.click("xp", porter, options={"amount": 400})
    assert game.token(porter).xp == 220


@pytest.mark.parametrize(
    "home", ['{ home = "record" }', '{ home = "derived", path = "system.thac0.value", subtract_from = 19 }']
)
def test_a_total_to_hit_is_the_cards_total_whatever_gives_the_attack_bonus(tmp_path, home):
    file = tmp_path / "profiles" / "foundry" / "ose.toml"
    file.parent.mkdir(parents=True)
    file.write_text(
        f'fields.attack_bonus = {home}\nextra.read.weapons.to_hit = "system.total"', encoding="utf-8"
    )
    game = Table(tmp_path)
    ogre = game.actor(MONSTER | {"hd": 4, "attack_bonus": 3}, weapon("Club", "1d10", total=5))
    assert "= 15" in text_of(game.click("attack", game.actor(FIGHTER), actor=ogre, dice="attack 10"))


@pytest.mark.parametrize(
    ("values", "lost"),
    [
        ({"attributes_hp_dt": 10}, [0, 12]),
        ({"traits_dm_amount": {"fire": "-2", "cold": ""}}, [6, 10]),
        ({"traits_dm_amount": {"ALL": "-1", "fire": "3"}, "traits_dm_bypasses": ["mgc"]}, [10, 14]),
    ],
)
def test_dnd5es_thresholds_and_modifications_count(values, lost):
    game = Table(system="dnd5e", ruleset="trollsmyth-5e")
    golems = [game.actor(MONSTER, **values) for _ in lost]
    for golem, amount in zip(golems, (8, 12), strict=True):
        game.click("damage", golem, options={"amount": amount, "type": "fire"})
    assert [50 - game.token(golem).hp for golem in golems] == lost


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"traits_dr_custom": "Damage from spells"}, "resistant: Damage from spells"),
        ({"traits_dm_amount": {"fire": "-@prof"}}, "fire damage changes by -@prof"),
    ],
)
def test_the_gm_is_asked_about_a_defence_that_only_words_give(values, words):
    game = Table(system="dnd5e", ruleset="trollsmyth-5e")
    (card,) = game.damage(8, game.actor(MONSTER, **values))
    assert (card.kind, words in text_of([card])) == ("question", True)


def test_dnd5es_immunities_to_conditions_count():
    game = Table(system="dnd5e", ruleset="trollsmyth-5e")
    ghost = game.actor(MONSTER, traits_di_value=["poison"], traits_ci_value=["paralyzed", "sleeping"])
    for condition in ("paralysed", "asleep", "poisoned"):
        game.click("add-wound", ghost, options={"condition": condition})
    assert game.conditions(ghost) == {"poisoned"}


@pytest.mark.parametrize(
    ("system", "icon", "condition"),
    [
        *(
            ("dnd5e", name, name)
            for name in ("petrified", "incapacitated", "restrained", "invisible", "grappled")
        ),
        ("dnd5e", "sleeping", "asleep"),
        ("ose", "paralysis", "paralysed"),
        ("swords-wizardry", "sleep", "asleep"),
    ],
)
def test_an_icon_is_its_condition(system, icon, condition):
    game = Table(system=system, ruleset="trollsmyth-5e" if system == "dnd5e" else "trollsmyth")
    guard = game.actor(MONSTER)
    game.table.actors[guard].icons = {icon}
    assert condition in game.conditions(guard)


def test_a_zombies_unarmed_blow_is_no_mans_punch():
    game = Table()
    assert game.token(game.actor(MONSTER, weapon("Unarmed", "1d8"))).damage == "1d8"
