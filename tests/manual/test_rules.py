"""The pages on the rules and the add-ons: their keys exist, and their worked examples come out as told."""

import re

import pytest

from tests.fight import BASES, LIBRARY, RULE_SETS, Fight
from tests.manual.pages import blocks, page
from trollbridge.rulesets import Library

PAGES = page("rules") + page("add-ons")
KNIGHT = {"role": "pc", "class": "fighter", "level": 3, "hp": 20, "weapon": "sword", "armour": "chain"}
OGRE = {"hd": 4, "hp": 30, "ac": 5, "damage": "1d10"}


def test_every_rule_set_and_addon_is_listed():
    assert [id for id in (*LIBRARY.ids(), *LIBRARY.addons()) if f"`{id}`" not in PAGES] == []


def test_every_key_exists():
    dumps = [LIBRARY.get(ruleset, ["reason", "flaws"]).model_dump() for ruleset in RULE_SETS]
    folk = ["hit-locations", "cleave", "exploding-damage"]
    dumps += [LIBRARY.get(base, addons).model_dump() for base in BASES for addons in ([], folk)]
    dumps.append(LIBRARY.get("bx", ["death-at-minus-10"]).model_dump())

    def exists(data, keys):
        if not keys:
            return True
        values = data.values() if keys[0] == "*" else [data[keys[0]]] if keys[0] in data else []
        return any(exists(value or {}, keys[1:]) for value in values)

    keys = re.findall(r"`([a-z_]+(?:\.[\w*-]+)+)(?: = [^`]*)?`", PAGES)
    assert len(keys) > 40
    assert [key for key in keys if not any(exists(dump, key.split(".")) for dump in dumps)] == []


def test_changing_a_ruling(tmp_path):
    (tmp_path / "mine.toml").write_text(blocks("rules", "toml")[0], "utf-8")
    rules = Library(tmp_path).get("mine")
    archer = Fight(rules, archer={"class": "fighter", "level": 5, "weapon": "bow"}).archer
    assert (archer.attack_bonus, archer.initiative) == (3, 12)


def knight(ruleset, *addons, **fields):
    return Fight(ruleset, addons, knight=KNIGHT | fields, ogre=OGRE)


def test_a_round_of_stun_costs_one_action():
    fight = knight("trollsmyth", hp=1).do("end-turn", "knight", round="1")
    assert "stunned" in fight.do("damage", on="knight", dice="table 4 5", amount=1, round="1").knight.has
    assert "stunned" in fight.do("start-turn", "knight", round="2").knight.has
    assert "stunned" not in fight.do("end-turn", "knight", round="2").knight.has


def test_morale():
    fight = Fight("bx", a={"monster": "goblin"}, b={"monster": "goblin"})
    assert fight.do("morale", on="a b", dice="morale 4 4").a.has == fight.b.has == {"routed"}


def test_resistance():
    fight = knight("bx", resistant="fire")
    assert (
        fight.do("damage", on="knight", dice="save 20", amount=22, type="fire", save="spells").knight.hp == 15
    )


def test_healing():
    fight = knight("bx", hp=5, max_hp=20)
    assert fight.do("time", on="knight", dice="amount 3 2", days=2, resting=True).knight.hp == 10


@pytest.mark.parametrize(("base", "shares"), [("bx", [110, 100, 50]), ("basic-fantasy", [120, 120, 60])])
def test_shares(base, shares):
    fight = Fight(base, a=KNIGHT | {"str": 16, "xp": 0}, b=KNIGHT, c=KNIGHT | {"role": "henchman"})
    fight.do("xp", on="a b c", amount=300, cause="treasure", split=True)
    assert [fight.a.xp, fight.b.xp, fight.c.xp] == shares


def test_death_saves():
    def ana(damage):
        return Fight("5e", ana={"role": "pc", "hp": 4, "max_hp": 28}).do("damage", on="ana", amount=damage)

    fight = ana(9).do("start-turn", "ana", dice="save 1", round="1")
    assert "dying" in fight.ana.has
    assert "dying" not in fight.do("treat", on="ana", method="stabilise").ana.has
    assert "dead" in ana(32).ana.has


def test_both_tables_of_death_and_dismemberment():
    fight = knight("trollsmyth", hp=2, helmet=True).do("damage", on="knight", dice="table 3 4", amount=7)
    assert (fight.knight.hp, fight.knight.has) == (0, {"stunned"})

    fight = knight("trollsmyth-5e", hp=2, armour="chain-mail", weapon="longsword")
    fight.do("damage", on="knight", dice="table 4 4 5; amount 2", amount=7)
    assert (fight.knight.hp, fight.knight.ac) == (2, 14)


def test_hit_locations():
    fight = knight("bastards-blade").do("attack", "ogre", "knight", "attack 17; damage 5; table 1; save 20")
    assert fight.knight.str == 9
    assert fight.do("heal", on="knight", amount=7).knight.str == 10


def test_death_at_minus_10():
    fight = knight("bx", "death-at-minus-10", hp=5).do("damage", on="knight", amount=12)
    assert fight.knight.hp == -7
    assert "dead" not in fight.do("time", rounds=2).knight.has
    assert "dead" in fight.do("time", rounds=1).knight.has


def test_shields():
    fight = knight("bx", "splintered-shields", hp=5, shield=True)
    fight.do("attack", "ogre", "knight", "attack 18; damage 9", {"splinter": "yes"})
    assert (fight.knight.hp, fight.knight.ac) == (5, 5)
    assert knight("bx", "splintered-shields", shield=True, move=90, spare_shields=1).knight.move == 60


def test_initiative_and_attack_bonus():
    assert knight("trollsmyth", dex=15).knight.initiative == 9
    assert knight("trollsmyth", weapon="battle-axe").knight.initiative == 8
    assert knight("bx", "revised-to-hit", level=5).knight.attack_bonus == 3


def test_firing_into_melee():
    fight = Fight("bastards-blade", archer=KNIGHT | {"weapon": "bow"}, knight=KNIGHT, ogre=OGRE)
    fight.do("attack", "archer", "ogre", "attack 17; damage 3", near="knight", into_melee=True)
    assert (fight.ogre.hp, fight.knight.hp) == (30, 17)


@pytest.mark.parametrize(
    ("addon", "strength", "dice", "damage"),
    [
        ("exploding-damage", 10, "attack 18; damage 8 8 2", 18),
        ("natural-20-double", 13, "attack 20; damage 3", 7),
        ("natural-20-maximum", 13, "attack 20", 9),
    ],
)
def test_folk_rules(addon, strength, dice, damage):
    assert knight("bx", addon, str=strength).do("attack", "knight", "ogre", dice).ogre.hp == 30 - damage


def test_cleave():
    rat = {"hd": 1, "hp": 1}
    fight = Fight("bx", ["cleave"], knight=KNIGHT | {"level": 1}, a=rat, b=rat, c=rat)
    fight.do("attack", "knight", "a", "attack 19 19", near="b c")
    assert ["dead" in token.has for token in (fight.a, fight.b, fight.c)] == [True, True, False]


def test_drain_and_poison():
    assert knight("bx", "con-drain", con=13).do("drain", on="knight", amount=2).knight.con == 11
    fight = knight("bx", "softened-save-or-die")
    assert fight.do("save-or-die", on="knight", dice="save 2; damage 1 2 3", hd=3).knight.hp == 14


def test_sci_fi_gear():
    fight = knight("trollsmyth-scifi", armour="rigid", weapon="gauss", level=1)
    assert fight.knight.ac == 17
    assert "= 18" in fight.do("attack", "knight", "ogre", "attack 15; damage 2 3").card


def test_share_the_pain():
    cleric = {"role": "pc", "class": "cleric", "domain": "agony", "level": 2, "hp": 10, "max_hp": 30}
    fight = Fight("trollsmyth-5e", cleric=cleric, ogre=OGRE)
    assert fight.do("share-the-pain", "cleric", "ogre", "save 2").ogre.hp == 10


def test_advancement_rolls():
    fight = knight("bastards-blade", xp=5500).do("xp", on="knight", dice="advancement 2 11", amount=2700)
    assert (fight.knight.xp, fight.knight.level) == (8200, 4)


def test_reason():
    fight = knight("bx", "reason", reason=3).do("damage", on="knight", amount=1)
    assert "paranoid" in fight.do("horror", on="knight", dice="amount 2; table 3").knight.has


def test_flaws_and_clues():
    assert knight("bx", "flaws", level=5, xp=16_000).do("flaw", "knight").knight.xp == 16_320
    assert (
        "Passed" in knight("bx", "clue-rolls", wis=12).do("clue", "knight", dice="clue 9", ability="wis").card
    )
