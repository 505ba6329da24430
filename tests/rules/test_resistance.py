import pytest

from tests.fight import Fight
from trollbridge.errors import Refusal
from trollbridge.rulesets import Library

HERO = {"role": "pc", "class": "fighter", "level": 5, "hp": 40, "armour": "chain-mail", "weapon": "longsword"}
FOE = {"name": "Foe", "hd": 4, "hp": 100, "ac": 11, "damage": "2d8"}


def fight(foe=None, rules="trollsmyth-5e", **hero):
    return Fight(rules, hero=HERO | hero, foe=FOE | (foe or {}))


@pytest.mark.parametrize(
    ("foe", "taken", "said"),
    [
        ({"resistant": "cold"}, 25, "takes 25"),
        ({"resistant": "cold, fire"}, 12, "Foe resists the fire damage, and halves it to 12."),
        ({"resistant": "fire; all"}, 12, "halves it to 12"),
        ({"immune": "Fire"}, 0, "Foe is immune to the fire damage."),
        ({"vulnerable": "fire"}, 50, "Foe is vulnerable to the fire damage, which doubles it to 50."),
        ({"resistant": "fire", "vulnerable": "fire"}, 24, "doubles it to 24"),
        ({"immune": "fire", "vulnerable": "fire"}, 0, "takes no damage"),
        ({"immune": "none"}, 25, "takes 25"),
    ],
)
def test_fire(foe, taken, said):
    burnt = fight(foe).do("damage", on="foe", amount=25, type="fire")
    assert burnt.foe.hp == 100 - taken
    assert said in burnt.card


def test_each_target_of_a_fireball_has_its_own_save_and_resistance():
    imp, mummy = FOE | {"resistant": "fire"}, FOE | {"vulnerable": "fire"}
    blast = Fight("trollsmyth-5e", imp=imp, mummy=mummy, ogre=FOE)
    blast.do("damage", on="imp mummy ogre", dice="save 20 20 1", amount=27, type="fire", save="dex", dc=15)
    assert (blast.imp.hp, blast.mummy.hp, blast.ogre.hp) == (94, 74, 73)


@pytest.mark.parametrize(
    "immune",
    [
        "bludgeoning, piercing, slashing unless magical or silvered",
        "poison; Bludgeoning, Piercing, and Slashing from Nonmagical Attacks that aren’t Silvered",
        "bludgeoning, piercing and slashing damage from nonmagical attacks not made with silvered weapons.",
        "all unless silvered or magical",
    ],
)
@pytest.mark.parametrize(
    ("sword", "taken"),
    [
        ({}, 0),
        ({"weapon_metal": "adamantine"}, 0),
        ({"weapon_metal": "silvered"}, 7),
        ({"weapon_magical": True}, 7),
    ],
)
def test_what_hurts_a_werewolf(immune, sword, taken):
    assert (
        fight({"immune": immune}, **sword).do("attack", "hero", "foe", "attack 15 damage 7").foe.hp
        == 100 - taken
    )


def test_each_part_of_a_bite_is_resisted_by_itself():
    dragon = {"damage": "1d10", "damage_type": "piercing", "extra_damage": "1d6 fire, 1 fire, 1d4 poison"}
    bitten = fight(dragon, resistant="fire", immune="poison")
    assert bitten.do("attack", "foe", "hero", "attack 19 damage 9 6 4").hero.hp == 40 - 9 - 3
    assert "Fire: 1d6+1 [6] = 7" in bitten.card
    assert bitten.do("attack", "foe", "hero", "attack 20 damage 1 1 2 2 3 3").hero.hp == 28 - 2 - 2


def test_a_flaming_sword_takes_its_fire_with_it():
    hero = fight({"vulnerable": "fire"}, extra_damage={"fire": "2d6"})
    assert hero.do("attack", "hero", "foe", "attack 15 damage 3", weapon="mace").foe.hp == 97
    hero.do("equip", "hero", weapon="mace").do("equip", "hero", weapon="longsword")
    assert hero.do("attack", "hero", "foe", "attack 15 damage 3 1 1").foe.hp == 90


def test_embracing_the_agony_does_not_add_to_a_resistance():
    cleric = fight(**{"class": "cleric", "domain": "agony", "armour": "none", "resistant": "fire"})
    assert cleric.do("damage", on="hero", amount=20, type="fire").hero.hp == 30


def test_no_table_follows_a_blow_that_does_nothing():
    fallen = fight({"damage_type": "fire"}, hp=0, max_hp=40, immune="fire")
    assert "table" not in fallen.do("attack", "foe", "hero", "attack 19").rolled
    assert "table" not in fallen.do("damage", on="hero", amount="3d6", type="fire").rolled
    assert "table" in fallen.do("damage", on="hero", amount="3d6", type="cold").rolled


def test_the_gm_is_told_when_damage_with_no_type_meets_a_resistance():
    untyped = fight({"immune": "fire"}).do("damage", on="foe", amount=10)
    assert untyped.foe.hp == 90
    assert "no damage type" in untyped.card
    assert "no damage type" not in untyped.public
    assert "no damage type" not in fight().do("damage", on="foe", amount=10).card


def test_set_up_and_status():
    set_up = fight().do(
        "set-up", on="foe", resistant="fire, cold", immune="all unless magical", extra_damage="2d6 fire"
    )
    assert "extra damage 2d6 fire" in set_up.card
    status = set_up.do("status", on="foe").card
    assert "for 2d8 and 2d6 fire, resists (fire, cold), immune to (all unless magical)" in status
    set_up.do("set-up", on="foe", resistant="none", immune="none", extra_damage="none")
    assert set_up.do("status", on="foe").card.endswith("for 2d8.")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"resistant": "fier"}, 'no damage type "fier". Did you mean "fire"'),
        ({"extra_damage": "2d6 fier"}, 'no damage type "fier"'),
        ({"extra_damage": "2d6"}, 'written like "2d6 fire, 1d4 cold"'),
        ({"extra_damage": "2dx fire"}, "cannot be rolled"),
        ({"immune": "slashing unless wooden"}, "written like"),
        ({"vulnerable": "piercing from magic weapons"}, "written like"),
    ],
)
def test_what_cannot_be_understood_is_refused(given, said):
    with pytest.raises(Refusal, match=said):
        fight().do("set-up", on="foe", **given)


def test_house_rules_can_deal_and_read_a_type(tmp_path):
    (tmp_path / "mine.toml").write_text(
        """
        extends = "trollsmyth"
        damage_types = ["fire", "cold"]
        [tables.burns]
        on = "damaged"
        if = "not cold"
        dice = 1
        columns = ["cold", "fire"]
        columns_by = "gm"
        rows.1.cells = { cold = "Numb.", fire = { text = "Chills.", do = { damage = 4, type = "cold" } } }
        """,
        "utf-8",
    )
    hero = Fight(Library(tmp_path).get("mine"), hero={"role": "pc", "hp": 20, "resistant": "cold"})
    assert hero.do("damage", on="hero", amount=3, type="fire").hero.hp == 15
    assert hero.asked == []
