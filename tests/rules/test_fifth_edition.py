"""What the example scenarios leave out. They cover each row, and the Agony domain's main line."""

import pytest

from tests.fight import Fight, with_ruling
from trollbridge.errors import Refusal

HERO = {
    "role": "pc",
    "class": "fighter",
    "level": 5,
    "hp": 40,
    "move": 30,
    "armour": "chain-mail",
    "weapon": "longsword",
}
OGRE = {"name": "Ogre", "hd": 4, "hp": 59, "ac": 11, "damage": "2d8"}
CLERIC = {"class": "cleric", "domain": "agony", "level": 8, "wis": 16, "armour": "none", "slots": [0, 3]}
ROWS = {
    number: f"{min(number - 2, 6)} {min(max(number - 7, 1), 6)} {max(number - 12, 1)}"
    for number in range(3, 19)
}


def fight(rules="trollsmyth-5e", ogre=None, **hero):
    return Fight(rules, hero=HERO | hero, ogre=OGRE | (ogre or {}))


def row(on, number, dice="", **options):
    return on.do(
        "damage", "ogre", "hero", f"table {ROWS[number]} {dice}", amount=999, magical=True, **options
    )


def woken(on):
    return on.do("heal", on="hero", amount=1)


def test_initiative_is_a_line_each_in_order():
    order = fight(dex=14).do("initiative", dice="initiative 4 17")
    assert order.card.splitlines() == ["Ogre: 1d20 [17] = 17", "hero: 1d20 [4] +2 DEX = 6"]
    assert order.public == "hero: 1d20 [4] +2 DEX = 6"


class TestAttacks:
    def test_proficiency_and_ability(self):
        assert fight(str=16).do("attack", "hero", "ogre", "attack 5 damage 4").ogre.hp == 52

    def test_finesse_and_missiles_use_dexterity(self):
        assert fight(dex=18, weapon="rapier").do("attack", "hero", "ogre", "attack 4 damage 1").ogre.hp == 54
        assert fight(dex=18, weapon="longbow").do("attack", "hero", "ogre", "attack 4 damage 1").ogre.hp == 54

    def test_a_critical_doubles_the_dice(self):
        assert fight(str=12).do("attack", "hero", "ogre", "attack 20 damage 4 5").ogre.hp == 49

    def test_advantage_and_disadvantage(self):
        assert fight().do("attack", "hero", "ogre", "attack 2 15 damage 1", advantage=True).ogre.hp == 58
        assert fight().do("attack", "hero", "ogre", "attack 2 15", disadvantage=True).ogre.hp == 59
        assert (
            "1d20 [15]"
            in fight(conditions=["blinded"]).do("attack", "hero", "ogre", "attack 15", advantage=True).card
        )

    @pytest.mark.parametrize(
        ("hero", "ogre", "dice"),
        [
            ({"conditions": ["blinded"]}, {}, "2d20kl1"),
            ({"conditions": ["poisoned"]}, {}, "2d20kl1"),
            ({}, {"conditions": ["blinded"]}, "2d20kh1"),
            ({}, {"conditions": ["stunned"]}, "2d20kh1"),
            ({}, {"conditions": ["prone"]}, "2d20kh1"),
            ({"weapon": "longbow"}, {"conditions": ["prone"]}, "2d20kl1"),
        ],
    )
    def test_conditions(self, hero, ogre, dice):
        assert dice in fight(ogre=ogre, **hero).do("attack", "hero", "ogre").card

    def test_a_melee_hit_on_the_unconscious_is_critical(self):
        assert (
            fight(ogre={"conditions": ["unconscious"]})
            .do("attack", "hero", "ogre", "attack 9 9 damage 1 1")
            .ogre.hp
            == 57
        )

    def test_the_stunned_fail_dexterity_saves(self):
        stunned = fight(conditions=["stunned"]).do("damage", on="hero", amount=8, save="dex", dc=1)
        assert (stunned.hero.hp, stunned.rolled) == (32, set())

    def test_saves_add_proficiency_by_class(self):
        assert (
            "+2 CON +3 proficiency = 15"
            in fight(con=14).do("save", on="hero", dice="save 10", save="con", dc=15).card
        )

    def test_temporary_hit_points_go_first_and_never_add_up(self):
        warded = (
            fight()
            .do("heal", on="hero", amount=5, temporary=True)
            .do("heal", on="hero", amount=3, temporary=True)
        )
        assert warded.do("damage", on="hero", amount=7).hero.hp == 38

    def test_initiative_is_rolled_once(self):
        rolled = fight(dex=14).do("initiative", dice="initiative 10 3")
        assert rolled.do("initiative", refresh=True).hero.initiative == 12


class TestTable:
    def test_a_peg_leg_and_then_regeneration(self):
        lame = woken(row(fight(), 4))
        assert lame.do("treat", on="hero", method="peg-leg").hero.move == 25
        assert "lost-limb" in lame.hero.has
        assert lame.do("treat", on="hero", method="Regeneration").hero.move == 30

    def test_second_losses(self):
        assert row(row(fight(), 4), 4).hero.move == 5
        assert "blinded" in row(row(fight(), 7), 7).hero.has
        one_handed = row(fight(shield=True), 5)
        assert (one_handed.hero.weapon, one_handed.hero.shield) == ("longsword", False)
        assert row(one_handed, 5).hero.weapon == "none"

    def test_only_magical_healing_stabilises(self):
        assert "dying" in woken(row(fight(), 6)).hero.has
        assert row(fight(), 6).do("heal", on="hero", amount=1, magical=True).hero.has == set()

    def test_the_stable_come_round_in_hours(self):
        stable = row(fight(), 6).do("treat", on="hero", method="stabilize", dice="duration 2")
        assert stable.do("time", hours=1).hero.hp == 0
        assert (stable.do("time", hours=1).hero.hp, stable.hero.has) == (1, set())

    def test_the_knocked_out_stay_so_until_healed_or_rested(self):
        out = row(fight(), 10).do("time", hours=5)
        assert out.hero.has == {"unconscious"}
        assert (out.do("rest").hero.hp, out.hero.has) == (1, set())

    def test_fear_of_a_trap_does_not_spoil_every_attack(self):
        afraid = woken(fight().do("damage", on="hero", amount=99, dice="table 3 3 3"))
        assert "2d20kl1" not in afraid.do("attack", "hero", "ogre").card

    def test_healing_on_the_sheet_wakes_too(self):
        out = row(fight(), 10)
        out.tokens["hero"] = out.tokens["hero"].but(hp=4)
        assert out.do("attack", "hero", "ogre").hero.has == set()

    def test_a_lost_eye_spoils_only_missiles(self):
        assert "-1 lost eye" in woken(row(fight(weapon="longbow"), 7)).do("attack", "hero", "ogre").card
        assert "lost eye" not in woken(row(fight(), 7)).do("attack", "hero", "ogre").card

    def test_only_regeneration_removes_a_scar(self):
        scarred = row(fight(), 8).do("heal", on="hero", amount=40, magical=True)
        assert scarred.hero.has == {"scarred"}
        assert scarred.do("treat", on="hero", method="regenerate").hero.has == set()

    def test_fear_bites_only_in_sight_of_its_cause(self):
        afraid = woken(row(fight(), 9))
        assert "2d20kl1" in afraid.do("attack", "hero", "ogre").card
        afraid.tokens["ogre"] = afraid.tokens["ogre"].but(name="Troll")
        assert "2d20kl1" not in afraid.do("attack", "hero", "ogre").card
        assert "2d20kl1" in afraid.do("attack", "hero", "ogre", fear_in_sight=True).card

    def test_heroism_holds_fear_off_and_restoration_ends_it(self):
        brave = woken(row(fight(), 9)).do("add-wound", on="hero", condition="heroism")
        assert "2d20kl1" not in brave.do("attack", "hero", "ogre").card
        assert "frightened" not in brave.do("treat", on="hero", method="greater-restoration").hero.has

    def test_of_two_weapons_a_plain_one_shatters(self):
        picked = row(fight(offhand="dagger"), 11, answers={"weapon": "offhand"}).hero
        spared = row(fight(offhand="dagger", weapon_magical=True), 11).hero
        assert (picked.weapon, picked.offhand) == (spared.weapon, spared.offhand) == ("longsword", "none")

    def test_a_leg_wound_needs_magic(self):
        assert woken(row(fight(), 12)).hero.move == 5

    def test_battered_armour_stacks_to_its_own_bonus(self):
        battered = fight(armour="chain-shirt")
        assert [row(battered, 13).hero.ac for _ in range(3)] == [11, 10, 10]
        assert "tenth of the price" in battered.do("treat", on="hero", method="repair").card
        assert battered.hero.ac == 13

    def test_a_shield_alone_is_not_armour(self):
        assert "unconscious" in row(fight(armour="none", shield=True), 13).hero.has

    def test_a_blow_to_the_head_with_no_slots(self):
        assert row(fight(), 14, "amount 3").hero.hp == 3

    def test_gear_lost_is_capped_and_hit_points_are_at_least_one(self):
        hero = row(fight(gear=2, con=1), 16, "amount 4").hero
        assert (hero.gear, hero.hp) == (0, 1)

    @pytest.mark.parametrize("number", range(11, 18))
    def test_a_stab_does_not_wake_the_unconscious(self, number):
        out = row(row(fight(potions=1), 10), number).hero
        assert (out.hp, "unconscious" in out.has) == (0, True)

    def test_unless_read_literally(self):
        literal = fight(with_ruling("trollsmyth-5e", "blows_wake_the_unconscious", True))
        assert "unconscious" not in row(row(literal, 10), 12).hero.has

    def test_a_surge_revives_and_comes_back_with_the_next_fight(self):
        revived = row(row(fight(level=1), 10), 18, "amount 7")
        assert (revived.hero.hp, revived.hero.has) == (7, set())
        assert row(revived.do("end-fight"), 18, "amount 2").hero.hp == 2

    def test_rests(self):
        tired = fight(**CLERIC, max_hp=60, channels_used=2)
        short = tired.do("rest", short=True).hero
        assert (short.hp, short.slots, short.channel_divinity) == (40, (0, 3), 2)
        assert (tired.do("rest").hero.hp, tired.hero.slots) == (60, (4, 3, 3, 2))

    def test_a_warlocks_slots_come_back_with_a_short_rest(self):
        assert fight(**{"class": "warlock"}, slots=[0, 0, 1]).do("rest", short=True).hero.slots == (0, 0, 2)


class TestAgony:
    def test_status_lists_the_spells_and_proficiency(self):
        card = fight(**CLERIC).do("status", on="hero").card
        assert "Beacon of Hope and Fear (3rd, from 5)" in card
        assert "martial weapons" in card

    @pytest.mark.parametrize(
        ("dress", "lost"),
        [
            ({}, 4),
            ({"shield": True}, 4),
            ({"armour": "leather"}, 9),
            ({"magical_ac": True}, 9),
            ({"domain": "none"}, 9),
        ],
    )
    def test_embrace_the_agony(self, dress, lost):
        assert fight(**CLERIC | dress).do("damage", on="hero", amount=9).hero.hp == 40 - lost

    def test_a_magic_weapon_gets_past_it(self):
        magic = fight(ogre={"weapon_magical": True}, **CLERIC)
        assert magic.do("attack", "ogre", "hero", "attack 19 damage 4 4").hero.hp == 32

    def test_a_save_halves_the_shared_pain(self):
        assert (
            fight(**CLERIC, max_hp=53, temp_hp=9).do("share-the-pain", "hero", "ogre", "save 14").ogre.hp
            == 53
        )

    @pytest.mark.parametrize(("action", "level"), [("share-the-pain", 1), ("take-it", 7)])
    def test_powers_come_by_level(self, action, level):
        young = fight(ogre={"conditions": ["poisoned"]}, **CLERIC | {"level": level})
        with pytest.raises(Refusal, match="does not have"):
            young.do(action, "hero", "ogre", **({"condition": "poisoned"} if action == "take-it" else {}))

    def test_out_of_range_the_gm_decides(self):
        far = fight(**CLERIC, max_hp=50).do(
            "share-the-pain", "hero", "ogre", answers={"range": "no"}, distance=65
        )
        assert (far.ogre.hp, far.hero.channel_divinity) == (59, 2)

    def test_illumination_comes_once_a_fight(self):
        def fall(cleric):
            cleric.tokens["hero"] = cleric.tokens["hero"].but(hp=40, slots=(0, 3))
            return cleric.do("damage", on="hero", amount=21, magical=True).hero.slots[0]

        cleric = fight(**CLERIC)
        assert [fall(cleric), fall(cleric), fall(cleric.do("end-fight"))] == [4, 0, 4]

    def test_a_taken_condition_keeps_its_clock(self):
        taken = (
            fight(**CLERIC)
            .do("add-wound", on="ogre", condition="blinded", lasts="3 rounds")
            .do("time", rounds=1)
        )
        taken.do("take-it", "hero", "ogre", condition="blinded")
        assert ["blinded" in taken.do("time", rounds=1).hero.has for _ in range(2)] == [True, False]

    def test_a_taken_knockout_can_be_healed(self):
        taken = fight(ogre={"hp": 0, "max_hp": 9, "role": "pc", "conditions": ["unconscious"]}, **CLERIC)
        assert taken.do("take-it", "hero", "ogre", condition="unconscious").hero.has == {"unconscious"}
        assert woken(taken).hero.has == set()

    def test_a_lost_limb_cannot_be_taken(self):
        with pytest.raises(Refusal, match="that can be taken"):
            fight(ogre={"conditions": ["lost-limb"]}, **CLERIC).do(
                "take-it", "hero", "ogre", condition="lost-limb"
            )

    def test_ecstasy(self):
        saint = fight(**CLERIC | {"level": 17}, max_hp=44)
        assert saint.do("damage", "hero", "ogre", amount=1).hero.hp == 40
        assert saint.do("damage", "hero", "ogre", amount=5, answers={"ecstasy": "no"}).hero.hp == 40
        assert saint.do("damage", "hero", "hero", amount=6, magical=True).hero.hp == 34
        assert saint.do("share-the-pain", "hero", "ogre", "save 1").hero.hp == 39
        assert saint.do("damage", "hero", "ogre", amount=30).hero.hp == 44


def test_the_petrified_cannot_be_poisoned():
    statue = Fight("5e", statue={"hp": 9, "conditions": ["petrified"]})
    statue.do("damage", on="statue", amount=6, type="poison").do(
        "add-wound", on="statue", condition="poisoned"
    )
    assert (statue.statue.hp, statue.statue.has) == (9, {"petrified"})


def test_advantage_from_a_condition_is_told_in_words():
    hopeful = Fight("trollsmyth-5e", hero={"hp": 9}).do("cast", "hero", spell="beacon-of-hope", force=True)
    assert "advantage on saves" in hopeful.card
