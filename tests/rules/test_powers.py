import pytest

from tests.fight import Fight
from tests.game import KNIGHT, Game, text_of
from trollbridge.errors import Refusal

HERO = {"role": "pc", "class": "fighter", "level": 5, "hp": 30, "ac": 9, "weapon": "sword"}


def against(monster, rules="bx", **hero):
    foe = {"statblock": monster} if "HD" in monster or "Hit" in monster else {"monster": monster}
    return Fight(rules, ann=HERO | hero, bob=HERO, foe=foe | {"hp": 30})


def biter(bite, more=""):
    return f"Lurker: AC 7 [12], HD 3 (13hp), Att 1 × bite ({bite}), THAC0 17 [+2], MV 90' (30'), ML 7\n{more}"


@pytest.mark.parametrize("rider", ["poison", "venom", "save or die poison", "poison (+2 save)"])
def test_poison_kills_on_a_failed_save(rider):
    bitten = against(biter(f"1d4 + {rider}")).do("attack", "foe", "ann", "attack 18; damage 1; save 1")
    assert bitten.ann.has == {"dead"}


def test_a_slow_poison_with_a_bonus_to_the_save():
    spider = against(biter("1d4 + poison", "▶ Poison: Death in 1d4 turns (save versus poison at +2)."))
    assert not spider.do("attack", "foe", "ann", "attack 18; damage 1; save 8").ann.has
    spider.do("attack", "foe", "ann", "attack 18; damage 1; save 7; duration 2")
    assert "dead" not in spider.do("time", on="ann", turns=1).ann.has
    assert "dead" in spider.do("time", on="ann", turns=1).ann.has


@pytest.mark.parametrize(
    ("bite", "more", "told"),
    [
        ("1d4 + poison", "▶ Poison: The victim dances for 2d6 turns (save versus poison).", "dances"),
        ("1d4 + poison", "Its poison only makes the victim itch.", "itch"),
        ("1d4 + strength drain", "", "strength drain"),
        ("1d4 + swallow", "", "swallow"),
    ],
)
def test_a_power_that_is_not_the_usual_one_is_left_to_the_gm_and_told(bite, more, told):
    bitten = against(biter(bite, more)).do("attack", "foe", "ann", "attack 18; damage 1")
    assert (bitten.ann.hp, bitten.ann.level, bitten.ann.has, bitten.rolled) == (
        29,
        5,
        set(),
        {"attack", "damage"},
    )
    assert told in bitten.card
    assert told in bitten.do("status", on="foe").card


def test_a_gaze_is_not_given_to_the_bite():
    gazer = against(
        biter("1d4", "▶ Petrification: Whoever looks on it is turned to stone (save versus petrify).")
    )
    assert "save" not in gazer.do("attack", "foe", "ann", "attack 18; damage 1").rolled


def test_a_power_that_is_listed_apart_goes_to_the_attacks_that_it_names():
    ghast = against("Grey Walker: HD 2; AC 6[13]; Atk 2 claws (1d3), bite (1d4); Special: paralyzing touch")
    assert "paralysed" in ghast.do("attack", "foe", "ann", "attack 18 2 2; damage 1; save 1").ann.has


def test_a_cockatrice_petrifies():
    assert against("cockatrice").do("attack", "foe", "ann", "attack 18; damage 1; save 1").ann.has == {
        "petrified"
    }


def test_drain_takes_levels_and_their_xp_and_kills_at_the_last():
    drained = against(biter("1d4 + drains 2 levels"), level=3, xp=5000)
    drained.do("attack", "foe", "ann", "attack 18; damage 1")
    assert (drained.ann.level, drained.ann.xp) == (1, 0)
    assert "dead" in drained.do("attack", "foe", "ann", "attack 18; damage 1").ann.has


@pytest.mark.parametrize(
    "bear",
    [
        "owl-bear",
        "Bear: AC 6, HD 5, #AT 2 claws/1 bite, D 1-8/1-8/1-8 + 2d8 hug, MV 120' (40'), Save F2, ML 8",
    ],
)
def test_a_hug_needs_both_claws_in_one_victim(bear):
    assert against(bear).do("attack", "foe", "ann", "attack 18 18 2; damage 1 1 4 4").ann.hp == 20
    assert against(bear).do("attack", "foe", "ann", "attack 18 2 18; damage 1 1").ann.hp == 28
    split = against(bear).do("attack", "foe", "ann bob", "attack 18 18 2; damage 1 1")
    assert (split.ann.hp, split.bob.hp) == (29, 29)


@pytest.mark.parametrize("fate", ["killed", "deleted"])
def test_blood_drain_goes_on_each_round_and_ends_with_the_drainer(fate):
    game = Game(ruleset="bx")
    knight, stirge = game.add("Knight", KNIGHT), game.add("Stirge 1", {})
    game.click("set-up", stirge)
    game.click("attack", knight, actor=stirge, dice="attack 19; damage 1")
    game.click("end-turn", knight, dice="damage 3")
    game.click("end-turn", knight, dice="damage 2")
    assert game.hp(knight) == 14
    if fate == "killed":
        game.damage(20, stirge)
    else:
        del game.table.sheets[stirge]
    assert "Blood drain ends" in text_of(game.click("end-turn", knight))
    assert (game.hp(knight), game.conditions(knight)) == (14, set())


def test_a_troll_starts_to_regenerate_after_three_rounds():
    troll = against("troll").do("damage", on="foe", amount=10)
    assert [troll.do("end-turn", on="foe").foe.hp for _ in range(7)] == [20, 20, 23, 26, 29, 30, 30]


def test_it_regenerates_the_cut_of_a_flaming_sword_but_not_the_burn():
    troll = against("troll", extra_damage="1d6 fire").do("attack", "ann", "foe", "attack 19; damage 8 4")
    assert troll.do("time", on="foe", weeks=2).foe.hp == 26


def test_it_regenerates_a_wound_that_was_typed_on_its_sheet():
    troll = Fight("bx", foe={"monster": "troll", "hp": 4, "max_hp": 30})
    assert troll.do("time", on="foe", turns=1).foe.hp == 30


def test_a_dragon_breathes_its_hit_points_three_times_a_day():
    dragon = against("white-dragon", hp=200)
    dragon.do("attack", "foe", "ann bob", "save 20 1", routine="2")
    assert (dragon.ann.hp, dragon.bob.hp) == (185, 0)
    dragon.do("attack", "foe", "ann", routine="2").do("attack", "foe", "ann", routine="2")
    with pytest.raises(Refusal, match="no special attacks left"):
        dragon.do("attack", "foe", "ann", routine="2")
    assert dragon.do("rest", on="foe").foe.special_attacks == 3


def test_one_roll_of_a_breath_serves_all_its_targets():
    hound = against("Hound: AC 4, HD 3, Att 1 × breath (2d6 fire), MV 120' (40'), ML 9")
    hound.do("attack", "foe", "ann bob", "damage 5 5; save 20 1")
    assert (hound.ann.hp, hound.bob.hp) == (25, 20)


DRAKE = """Cinder Drake
Medium dragon, unaligned
Armor Class 14
Hit Points 30 (4d8 + 12)
Speed 30 ft.
Regeneration. The drake regains 5 hit points at the start of its turn.
Actions
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage. \
If the target is a creature, it must succeed on a DC 13 Strength saving throw or be knocked prone.
Fire Breath (Recharge 6). Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, \
taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.
"""


def test_a_5e_block_spells_out_its_own_saves_and_recharge():
    drake = against(DRAKE, "5e", weapon="longsword")
    assert drake.do("attack", "foe", "ann", "attack 18; damage 1; save 1").ann.has == {"prone"}
    drake.do("attack", "foe", "ann bob", "damage 5 5; save 12 11", routine="fire breath")
    assert (drake.ann.hp, drake.bob.hp) == (21, 20)
    assert drake.do("start-turn", on="foe", dice="check 5").foe.special_attacks == 0
    assert drake.do("start-turn", on="foe", dice="check 6").foe.special_attacks == 1


def test_in_5e_fire_stops_regeneration_for_one_turn():
    drake = against(DRAKE, "5e", weapon="longsword").do("damage", on="foe", amount=12, type="fire")
    assert [drake.do("start-turn", on="foe").foe.hp for _ in range(3)] == [18, 23, 28]


@pytest.mark.parametrize(
    ("defence", "silver", "magic"),
    [("AC 5 (s)", 3, 4), ("AC 5 (m)", 0, 4), ("AC 5, SD +1 or better weapon to hit", 0, 4)],
)
def test_harm_only_by_silver_or_magic(defence, silver, magic):
    block = f"Wisp: {defence}, HD 3, #AT 1, D 1-4"
    for weapon, taken in (("dagger", 0), ("silver dagger", silver), ("dagger +1", magic)):
        struck = against(block, weapon=weapon).do("attack", "ann", "foe", "attack 19; damage 3")
        assert struck.foe.hp == 30 - taken
        assert "no damage type" not in struck.card


def test_the_undead_cannot_be_poisoned_paralysed_or_put_to_sleep():
    dead = Fight(
        "bx", ghoul={"monster": "ghoul"}, asp={"monster": "pit-viper"}, bones={"monster": "skeleton", "hp": 9}
    )
    assert "save" not in dead.do("attack", "ghoul", "bones", "attack 18 2 2; damage 1").rolled
    assert "save" not in dead.do("attack", "asp", "bones", "attack 18; damage 1").rolled
    assert dead.do("add-wound", on="bones", condition="asleep").bones.has == set()


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        ("; regenerates 2 hp per round", "regeneration 2"),
        (", afraid of bells", "Left to you: afraid of bells"),
        (". It is old. It regenerates in moonlight.", "Left to you: It regenerates in moonlight."),
    ],
)
def test_words_after_the_last_number_are_not_lost(ending, told):
    hag = against(f"Bog Hag: AC 4, HD 5, #AT 1, D 1-6, Save F5, ML 9{ending}")
    assert told in hag.do("status", on="foe").card
