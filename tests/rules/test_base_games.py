"""Each base game by the book, and the house rules that go over it."""

import pytest

from tests.fight import BASES, Fight
from trollbridge.errors import Refusal

OLD_SCHOOL = [base for base in BASES if base != "5e"]
HERO = {"role": "pc", "class": "fighter", "level": 3, "hp": 5, "max_hp": 20, "weapon": "sword"}
OGRE = {"hd": 4, "hp": 30, "ac": 10, "attack_bonus": 3, "damage": "1d10"}


@pytest.mark.parametrize(
    ("base", "unarmoured", "in_leather", "attack", "save", "second_level"),
    [
        ("bx", 9, 7, 2, 10, 2000),
        ("labyrinth-lord", 9, 8, 3, 10, 2035),
        ("swords-wizardry", 10, 12, 2, 10, 2000),
        ("basic-fantasy", 11, 13, 4, 11, 2000),
    ],
)
def test_a_fifth_level_fighter(base, unarmoured, in_leather, attack, save, second_level):
    fight = Fight(base, hero=HERO | {"level": 5}, novice=HERO | {"level": 1})
    assert (fight.hero.ac, fight.hero.attack_bonus) == (unarmoured, attack)
    assert fight.do("equip", "hero", armour="leather").hero.ac == in_leather
    assert f"needing {save}" in fight.do("save", on="hero", save="poison").card
    assert "enough XP" not in fight.do("xp", on="novice", amount=second_level - 1).card
    assert "enough XP for level 2" in fight.do("xp", on="novice", amount=1).card


@pytest.mark.parametrize("base", OLD_SCHOOL)
def test_old_school_characters_die_at_zero_and_keep_their_shields(base):
    fight = Fight(base, hero=HERO | {"shield": True}).do("damage", on="hero", amount=5, type="fire")
    assert ("dead" in fight.hero.has, fight.asked, fight.rolled) == (True, [], set())


def test_the_gm_is_asked_before_a_sheet_at_zero_kills_a_character():
    fight = Fight("bx", hero=HERO | {"hp": 0}).do("at-zero", on="hero", ask=True, answers={"death": "no"})
    assert "dead" not in fight.hero.has
    assert "dead" in fight.do("at-zero", on="hero", ask=True).hero.has


def test_basic_fantasy_rolls_a_d6_each_in_every_round():
    fight = Fight("basic-fantasy", hero=HERO | {"dex": 16}, ogre=OGRE)
    fight.do("initiative", on="hero ogre", dice="initiative 1 4")
    assert (fight.hero.initiative, fight.ogre.initiative) == (3, 4)
    fight.do("initiative", on="hero ogre", dice="initiative 6 2", refresh=True)
    assert (fight.hero.initiative, fight.ogre.initiative) == (8, 2)


# ---- 5e at 0 hit points


def fallen(**more):
    return Fight("5e", hero=HERO, ogre=OGRE, **more).do("damage", on="hero", amount=5)


def saving(fight, *faces):
    for face in faces:
        fight.do("start-turn", on="hero", dice=f"save {face}")
    return fight


@pytest.mark.parametrize(
    ("faces", "has", "lacks"),
    [
        ((9, 10, 2, 19), "dying", "dead"),
        ((9, 10, 2, 19, 5), "dead", "dying"),
        ((1, 1), "dead", "dying"),
        ((1, 10, 10, 10), "stable", "dying"),
    ],
)
def test_death_saves(faces, has, lacks):
    hero = saving(fallen(), *faces).hero
    assert has in hero.has
    assert lacks not in hero.has


def test_a_natural_20_revives_and_the_count_starts_afresh():
    fight = saving(fallen(), 1, 20)
    assert (fight.hero.hp, list(fight.hero.has)) == (1, [])
    assert fight.do("start-turn", on="hero").rolled == set()
    assert "dead" not in saving(fight.do("damage", on="hero", amount=1), 1).hero.has


@pytest.mark.parametrize(("blows", "dies"), [([24], False), ([25], True), ([5, 19], False), ([5, 20], True)])
def test_massive_damage(blows, dies):
    fight = Fight("5e", hero=HERO)
    for amount in blows:
        fight.do("damage", on="hero", amount=amount)
    assert ("dead" in fight.hero.has) == dies


def test_a_blow_at_zero_is_a_failure_and_one_from_close_by_is_two():
    fight = fallen().do("treat", on="hero", method="stabilise").do("damage", on="hero", amount=1)
    assert "dying" in fight.hero.has
    assert "stable" not in fight.hero.has
    assert "dead" in fight.do("attack", "ogre", "hero", "attack 15 15; damage 1").hero.has


def test_death_saves_are_made_when_time_is_passed():
    assert "stable" in fallen().do("time", on="hero", minutes=1, dice="save 3 12 12 4 12").hero.has
    assert fallen().do("treat", on="hero", method="stabilise").do("time", on="hero", hours=4).hero.hp == 1


# ---- Add-ons over every base


@pytest.mark.parametrize("base", BASES)
def test_the_2d6_table_takes_the_place_of_the_rule_at_zero(base):
    fight = Fight(base, ["death-and-dismemberment"], hero=HERO | {"helmet": True})
    assert list(fight.do("damage", on="hero", amount=99, dice="table 5 6").hero.has) == []
    assert "stunned" in fight.do("damage", on="hero", amount=1, dice="table 3 4").hero.has
    assert "stunned" not in fight.do("end-turn", on="hero").hero.has
    fight.do("damage", on="hero", amount=1, dice="table 1 2; duration 2")
    assert "dead" not in fight.do("time", on="hero", minutes=19).hero.has
    assert "dead" in fight.do("time", on="hero", minutes=1).hero.has


@pytest.mark.parametrize("base", BASES)
def test_hit_locations_bring_their_criticals_and_leave_the_victim_fighting(base):
    fight = Fight(base, ["hit-locations"], hero=HERO | {"hp": 20}, ogre=OGRE)
    fight.do("attack", "ogre", "hero", "attack 17; damage 5; table 5; save 1")
    assert fight.hero.hp == 15
    assert "-1 " in fight.do("attack", "hero", "ogre", "attack 2").card
    fight.do("damage", on="hero", amount="10d10", dice=f"damage{' 10' * 10}; table 1; save 20")
    assert "dead" not in fight.do("time", on="hero", minutes=29).hero.has
    assert "dead" in fight.do("time", on="hero", minutes=1).hero.has


@pytest.mark.parametrize("base", BASES)
def test_death_at_minus_ten(base):
    fight = Fight(base, ["death-at-minus-10"], hero=HERO, other=HERO).do("damage", on="hero other", amount=12)
    fight.do("treat", on="other", method="bandage").do("time", on="hero other", rounds=2)
    assert (fight.hero.hp, fight.other.hp) == (-9, -7)
    assert "dead" in fight.do("time", on="hero", rounds=1).hero.has
    assert fight.do("heal", on="other", amount=3).other.hp == -4


def test_cleave():
    rat = {"hd": 1, "hp": 1, "ac": 9}
    fight = Fight("bx", ["cleave"], hero=HERO | {"level": 1}, a=rat, b=rat, c=rat)
    fight.do("attack", "hero", "a", "attack 15 15", near="b c")
    assert sum("dead" in each.has for each in (fight.a, fight.b, fight.c)) == 2


@pytest.mark.parametrize(
    ("addon", "dice", "damage"),
    [
        ("exploding-damage", "attack 15; damage 8 8 2", 18),
        ("natural-20-double", "attack 20; damage 3", 6),
        ("natural-20-maximum", "attack 20", 8),
        ("d6-damage", "attack 15; damage 6", 6),
    ],
)
@pytest.mark.parametrize("base", OLD_SCHOOL)
def test_addons_that_change_damage(base, addon, dice, damage):
    assert (
        Fight(base, [addon], hero=HERO, ogre=OGRE).do("attack", "hero", "ogre", dice).ogre.hp == 30 - damage
    )


@pytest.mark.parametrize(("face", "hurt"), [(18, "ogre"), (17, "friend")])
def test_firing_into_melee_needs_no_rule_for_criticals(face, hurt):
    fight = Fight(
        "bx", ["firing-into-melee"], hero=HERO | {"level": 4, "weapon": "bow"}, friend=HERO, ogre=OGRE
    )
    fight.do("attack", "hero", "ogre friend", f"attack {face}; damage 1", into_melee=True)
    assert f"{hurt} takes 1" in fight.card


@pytest.mark.parametrize(
    ("choice", "asked_at"),
    [
        ({}, [1, 3, 5]),
        ({"when": "always"}, [1, 3, 5]),
        ({"when": "from-so-much-damage", "amount": 3}, [3, 5]),
        ({"when": "from-so-much-damage", "amount": 9}, [5]),
        ({"when": "only-when-felled"}, [5]),
        ({"when": "never"}, []),
    ],
)
def test_a_player_chooses_when_to_be_asked_about_the_shield(choice, asked_at):
    def is_asked(amount):
        fight = Fight("bx", ["splintered-shields"], hero=HERO | {"shield": True})
        for options in ({"when": "never"}, choice) if choice else ():
            fight.do("shield-question", "hero", gm=False, **options)
        return fight.do("damage", on="hero", amount=amount).asked == ["splinter"]

    assert [amount for amount in (1, 3, 5) if is_asked(amount)] == asked_at


# ---- The end of an evening


@pytest.mark.parametrize(
    ("base", "days", "dice", "hp"),
    [
        ("bx", 2, "amount 1 3", 9),
        ("labyrinth-lord", 1, "amount 2", 7),
        ("swords-wizardry", 3, "", 8),
        ("swords-wizardry", 28, "", 60),
        ("basic-fantasy", 3, "", 11),
        ("5e", 1, "", 60),
    ],
)
def test_days_of_rest_heal_and_other_days_do_not(base, days, dice, hp):
    fight = Fight(base, hero=HERO | {"max_hp": 60})
    assert fight.do("time", on="hero", days=days).hero.hp == 5
    assert fight.do("time", on="hero", days=days, hours=23, resting=True, dice=dice).hero.hp == hp


def test_rest_of_less_than_a_day_is_refused_and_rest_of_years_is_not():
    fight = Fight("bx", ["reason"], hero=HERO)
    with pytest.raises(Refusal, match="whole days"):
        fight.do("time", on="hero", hours=8, resting=True)
    assert fight.do("time", on="hero", weeks=520, resting=True).hero.hp == 20


@pytest.mark.parametrize(
    ("base", "shares"),
    [("bx", (100, 50)), ("basic-fantasy", (120, 60)), ("5e", (100, 100)), ("trollsmyth", (100, 100))],
)
def test_henchmen_take_their_share_of_treasure(base, shares):
    fight = Fight(base, hero=HERO, other=HERO, porter=HERO | {"role": "henchman"})
    fight.do("xp", on="hero other porter", amount=300, cause="treasure", split=True)
    assert (fight.hero.xp, fight.porter.xp) == shares


@pytest.mark.parametrize(
    ("base", "token", "xp"),
    [
        ("bx", {"str": 16}, 110),
        ("bx", {"str": 4}, 80),
        ("bx", {"str": 16, "xp_bonus": 5}, 105),
        ("bx", {"class": "thief", "str": 16}, 100),
        ("bx", {"class": "elf", "str": 13, "int": 16}, 110),
        ("bx", {"class": "halfling", "str": 3, "dex": 13}, 105),
        ("labyrinth-lord", {"class": "cleric", "wis": 4}, 90),
        ("swords-wizardry", {"class": "magic-user", "int": 18}, 105),
        ("basic-fantasy", {"str": 18}, 100),
        ("trollsmyth", {"str": 18}, 100),
        ("bastards-blade", {"str": 18}, 100),
    ],
)
def test_prime_requisites_count_once(base, token, xp):
    assert Fight(base, hero=HERO | token).do("xp", on="hero", amount=100).hero.xp == xp


@pytest.mark.parametrize(
    ("base", "hd", "xp"), [("bx", "2", 30), ("bx", "3+1", 100), ("basic-fantasy", "2", 125)]
)
def test_a_foes_special_abilities_add_to_its_xp(base, hd, xp):
    fight = Fight(base, hero=HERO, foe={"hd": hd, "hp": 1, "counters": {"specials": 2}})
    assert fight.do("damage", on="foe", amount=1).do("xp", on="hero").hero.xp == xp


def test_level_up_is_offered_for_each_level_earned_and_moves_the_sheets_numbers():
    def offers():
        return [event.action for event in fight.result.events if hasattr(event, "action")]

    fight = Fight("bx", hero=HERO | {"con": 13, "attack_bonus": 1, "save": 12})
    with pytest.raises(Refusal, match="level 4 takes 8,000"):
        fight.do("level-up", on="hero")
    fight.do("xp", on="hero", amount=16000)
    assert offers() == ["level-up"]
    hero = fight.do("level-up", on="hero", dice="amount 4", gm=False).hero
    assert (hero.level, hero.max_hp, hero.attack_bonus, hero.save, offers()) == (4, 25, 3, 10, ["level-up"])
    fight.do("level-up", on="hero")
    assert offers() == []
    assert fight.do("level-up", on="hero", force=True).hero.level == 6


def test_high_levels_add_fixed_hit_points_until_the_top():
    fight = Fight("bx", hero=HERO | {"class": "dwarf", "level": 11, "xp": 900_000, "con": 18})
    assert fight.do("level-up", on="hero").hero.max_hp == 23
    with pytest.raises(Refusal, match="top level"):
        fight.do("level-up", on="hero")


@pytest.mark.parametrize(
    ("base", "face", "modifier", "outcome"),
    [("basic-fantasy", 20, -20, "Passed"), ("basic-fantasy", 1, 20, "Failed"), ("bx", 1, 20, "Passed")],
)
def test_a_natural_1_or_20_settles_a_save_in_basic_fantasy(base, face, modifier, outcome):
    fight = Fight(base, hero=HERO).do("save", on="hero", dice=f"save {face}", modifier=modifier)
    assert outcome in fight.card
