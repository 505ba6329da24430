"""Types of damage on dnd5e's sheets: those that weapons do, and those that creatures shrug off."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.table import MONSTER, Table

HP = "system.attributes.hp.value"
PHYSICAL = ["bludgeoning", "piercing", "slashing"]


def wolf(name, **traits):
    return cast.DND_WOLF | {"name": name, "system": cast.DND_WOLF["system"] | {"traits": traits}}


def sword(name, *extras, properties=()):
    return cast.dnd_weapon(name, "martialM", (1, 8, "slashing"), *extras, properties=properties)


def test_a_fireball_meets_each_tokens_own_save_and_resistance(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    fire = {"value": ["fire"]}
    pack = [wolf("Plain"), wolf("Ash", dr=fire), wolf("Ember", di=fire), wolf("Straw", dv=fire)]
    pack = [gm.place(actor) for actor in pack]

    gm.choose(targeted=pack)
    gm.open_macro("Damage")
    saves = {"tb-dice": "damage 6 6 3; save 2 19 2 19"}
    gm.submit(amount="3d6", type="fire", magical=True, save="dex", dc=15, **saves)
    expect(gm.cards.last).to_contain_text("Ember is immune to the fire damage")
    assert [37 - evening.stored(address, HP) for address in pack] == [15, 3, 0, 14]


def test_what_gets_past_a_resistance_to_nonmagical_weapons(open_world):
    evening = open_world("dnd5e", 13)
    gm = evening.begin("trollsmyth-5e")
    swords = [
        sword("Longsword"),
        sword("Silvered Longsword", properties=["sil"]),
        sword("Flame Tongue Longsword", (2, 6, "fire"), properties=["mgc"]),
    ]
    akra = gm.place(cast.DND_CLERIC | {"items": [cast.item("Cleric", "class", levels=3), *swords]})
    imp = gm.place(wolf("Imp", dr={"value": ["fire", *PHYSICAL], "bypasses": ["mgc", "sil"]}))

    def damage_with(item, faces):
        before = evening.stored(imp, HP)
        gm.click("attack", akra, [imp], item=item, dice=f"attack 15; damage {faces}")
        return before - evening.stored(imp, HP)

    assert damage_with("Longsword", "6") == (6 + 3) // 2
    expect(gm.cards.last).to_contain_text("Imp resists the slashing damage")
    assert damage_with("Silvered Longsword", "6") == 6 + 3
    assert damage_with("Flame Tongue Longsword", "6 5 5") == 6 + 3 + (5 + 5) // 2
    assert damage_with("Longsword", "6") == (6 + 3) // 2


@pytest.mark.parametrize(
    ("types", "bypasses", "expected"),
    [
        ([], ["mgc"], None),
        (["poison", "cold"], [], "cold, poison"),
        (["cold"], ["mgc"], "cold"),
        (["slashing", "cold"], ["ada", "mgc"], "cold; slashing unless magical or adamantine"),
        (["slashing"], ["from-a-module"], "slashing"),
        (["ALL"], [], "all"),
        (
            ["ALL"],
            ["sil"],
            "acid, cold, fire, force, lightning, necrotic, poison, psychic, radiant, thunder; "
            "bludgeoning, piercing, slashing unless silvered",
        ),
    ],
)
def test_bypasses_count_only_for_physical_damage(types, bypasses, expected):
    game = Table(system="dnd5e", ruleset="trollsmyth-5e")
    golem = game.actor(MONSTER, traits_di_value=types, traits_di_bypasses=bypasses)
    assert game.token(golem).immune == expected


def test_equip_and_undo_take_the_types_and_the_metal_from_the_item():
    game = Table(system="dnd5e", ruleset="trollsmyth-5e")
    hero = game.actor(
        {"role": "pc", "level": 1, "hp": 9, "max_hp": 9},
        ("Mace", "weapon", {"equipped": True}),
        ("Dagger", "weapon", {"equipped": False, "properties": ["sil"]}),
    )
    labels = [{"1d6": "bludgeoning", "1": None, "1d4": "cold"}, {"1d4": "radiant"}]
    for item, parts in zip(game.table.actors[hero].items, labels, strict=True):
        damages = [{"formula": formula, "damageType": type} for formula, type in parts.items()]
        item.values |= {"labels.attacks.0.modifier": "2", "labels.damages": damages}

    def in_hand():
        token = game.token(hero)
        return token.damage_type, token.damage_plus, token.extra_damage, token.weapon_metal

    mace = ("bludgeoning", 1, {"cold": "1d4"}, "plain")
    assert in_hand() == mace
    game.click("equip", actor=hero, options={"weapon": "dagger"})
    assert in_hand() == ("radiant", 0, {}, "silvered")
    game.click("undo")
    assert in_hand() == mace
    game.click("equip", actor=hero, options={"weapon": "spear"})  # which is not on the sheet
    assert in_hand() == (None, 0, {}, "plain")
