"""What the example scenarios leave out. They cover each cell of the table."""

import math

import pytest

from tests.fight import Fight, with_ruling
from trollbridge.errors import Refusal

HERO = {
    "role": "pc",
    "class": "fighter",
    "level": 4,
    "hp": 30,
    "ac": 12,
    "save": 12,
    "move": 12,
    "weapon": "mace",
}
BRUTE = {"role": "boss", "hd": 2, "hp": 30, "ac": 10, "damage": "1d6"}


def fight(rules="bastards-blade", brute=None, friend=None, **hero):
    others = {"friend": HERO | friend} if friend is not None else {}
    return Fight(rules, hero=HERO | hero, brute=BRUTE | (brute or {}), **others)


def crit(on, damage, location, more="", **options):
    return on.do("attack", "brute", "hero", f"attack 20 damage {damage} table {location} {more}", **options)


class TestToHit:
    @pytest.mark.parametrize("level", range(23))
    def test_the_revised_table(self, level):
        row = min(level, 20)
        expected = {"fighter": math.ceil(row / 2), "cleric": math.ceil(row / 4), "thief": math.ceil(row / 5)}
        for name, bonus in (expected | {"magic-user": max(math.ceil(row / 5) - 1, 0)}).items():
            assert fight(level=level, **{"class": name}).hero.attack_bonus == bonus

    @pytest.mark.parametrize(("hd", "bonus"), [("1/2", 0), (1, 1), ("3+1", 3), (20, 15)])
    def test_monsters(self, hd, bonus):
        assert fight(brute={"hd": hd}).brute.attack_bonus == bonus

    def test_a_monsters_critical_range_stops_at_5(self):
        dragon = {"attack_bonus": 19}
        assert "table" in fight(brute=dragon).do("attack", "brute", "hero", "attack 5").rolled
        assert "table" not in fight(brute=dragon).do("attack", "brute", "hero", "attack 4").rolled

    def test_strength_and_quality_do_not_widen_it(self):
        strong = fight(str=18, attack_plus=1, damage_plus=1).do(
            "attack", "hero", "brute", "attack 17 damage 1"
        )
        assert (strong.brute.hp, "table" in strong.rolled) == (25, False)

    def test_quality_armour(self):
        assert (
            Fight("bastards-blade", hero={"armour": "chain", "armour_plus": 1, "shield": True}).hero.ac == 16
        )

    def test_only_fighters_gain_by_strength(self):
        assert (
            fight(str=18, **{"class": "cleric"}).do("attack", "hero", "brute", "attack 10 damage 2").brute.hp
            == 28
        )

    def test_a_20_can_miss(self):
        assert fight(ac=30).do("attack", "brute", "hero", "attack 20").hero.hp == 30

    def test_minions_take_plain_damage_but_their_criticals_count(self):
        rabble = fight(brute={"role": "minion"})
        assert rabble.do("attack", "hero", "brute", "attack 20 damage 6").rolled == {"attack", "damage"}
        assert "prone" in crit(rabble, 1, 5).hero.has
        assert "dead" in rabble.do("damage", on="brute", amount=24).brute.has


class TestColumns:
    def test_a_critical_that_reaches_zero_rolls_once(self):
        assert [roll.purpose for roll in crit(fight(hp=1), 1, 5).result.rolls] == [
            "attack",
            "damage",
            "table",
        ]

    @pytest.mark.parametrize(("faces", "column"), [("1 1", "Min"), ("1 6", "Normal"), ("6 6", "Max")])
    def test_several_dice_and_a_bonus(self, faces, column):
        assert f"{column} column" in crit(fight(brute={"damage": "2d6+3"}), faces, 5).card

    def test_or_the_first_die_decides(self):
        rules = with_ruling("bastards-blade", "first_die_picks_column", True)
        first = crit(fight(rules, brute={"damage": "2d6+3"}), "1 6", 5)
        assert ("Min column" in first.card, first.hero.hp) == (True, 20)

    def test_other_damage_never_crits_but_rolls_at_zero(self):
        assert "table" not in fight().do("damage", on="hero", amount="1d6", dice="damage 6").rolled
        assert "Normal column" in fight().do("damage", on="hero", amount=30).card
        assert "Max column" in fight(hp=1).do("damage", on="hero", amount="1d6", dice="damage 6 table 5").card

    def test_the_gm_may_pick_the_column_or_skip_the_table(self):
        assert "prone" in fight().do("damage", on="hero", amount=30, row=5, column="min").hero.has
        assert fight().do("damage", on="hero", amount=30, no_table=True).rolled == set()

    def test_at_zero_a_hero_fights_on(self):
        assert fight(hp=0).do("attack", "hero", "brute", "attack 10 damage 2").brute.hp == 28

    def test_a_helmet_softens_the_least_result_to_nothing(self):
        assert crit(fight(helmet=True), 1, 6, "save 12").hero.has == set()
        assert crit(fight(helmet=True), 1, 6, "save 11").hero.has == {"stunned"}


class TestWounds:
    def test_armour_wears_away_and_can_be_repaired(self):
        worn = crit(fight(armour="leather"), 1, 1)
        assert (worn.hero.ac, worn.hero.armour) == (11, "leather")
        assert worn.do("treat", on="hero", method="repair").hero.ac == 12
        crit(crit(worn, 1, 1), 1, 1)
        assert (worn.hero.ac, worn.hero.armour, worn.hero.has) == (10, "none", set())

    def test_damage_stays_with_the_armour_that_took_it(self):
        worn = crit(fight(armour="leather"), 1, 1)
        assert worn.do("equip", "hero", armour="chain").hero.ac == 14
        assert worn.do("equip", "hero", armour="leather").hero.ac == 11

    def test_a_weapon_steps_down_and_breaks(self):
        armed = fight(damage="2d8+1")
        assert [crit(armed, 1, 2).hero.damage for _ in range(2)] == ["2d6+1", "2d4+1"]
        assert crit(armed, 1, 2).hero.weapon == "none"

    def test_claws_do_not_break(self):
        assert crit(fight(weapon="none", damage="1d4"), 1, 2).hero.damage == "1d4"

    def test_ability_losses_stack_and_move_their_modifiers(self):
        clumsy = crit(crit(fight(dex=14), 3, 2, "save 1"), 3, 2, "save 1")
        assert (clumsy.hero.dex, clumsy.hero.ac) == (12, 11)

    def test_stunned_does_not_stack_and_touches_every_roll(self):
        stunned = crit(crit(fight(), 1, 6), 3, 5, "save 1")
        assert (stunned.hero.ac, stunned.hero.move, stunned.hero.save, stunned.hero.attack_bonus) == (
            11,
            11,
            13,
            1,
        )
        assert "By the book this is permanent" in stunned.card
        assert stunned.do("attack", "hero", "brute", "attack 9 damage 1").brute.hp == 29
        assert "table" in stunned.do("attack", "hero", "brute", "attack 18").rolled

    def test_a_lost_leg_halves_move_and_is_not_hit_again(self):
        maimed = crit(fight(), 6, 3, "save 1")
        assert maimed.hero.move == 6
        assert "prone" in crit(maimed, 1, "3 5").hero.has

    def test_load_sets_move_and_a_wound_lowers_the_limits(self):
        assert fight(load=80).hero.move == 12
        assert fight(load=81).hero.move == 9
        assert crit(fight(load=70), 3, 4, "save 1").hero.move == 9

    def test_the_earlier_of_two_clocks_kills(self):
        doomed = crit(crit(fight(), 6, 1, "save 20"), 6, 5)
        assert doomed.do("attack", "hero", "brute", "attack 10 damage 1").brute.hp == 29
        assert "dead" in doomed.do("time", rounds=4).hero.has

    def test_any_cure_may_be_ruled_enough(self):
        bleeding = crit(fight(with_ruling("bastards-blade", "any_cure_suffices", True)), 6, 5, "amount 6 6")
        assert "dying" not in bleeding.do("heal", on="hero", amount=1, magical=True).hero.has


class TestLastBlow:
    def test_it_can_be_critical(self):
        dying = fight().do("attack", "brute", "hero", "attack 20 20 damage 6 6 table 6 6")
        assert "dead" in dying.hero.has & dying.brute.has
        assert dying.asked == ["last-blow"]

    @pytest.mark.parametrize(
        ("hero", "options"), [({}, {"surprised": True}), ({"conditions": ["unconscious"]}, {})]
    )
    def test_the_surprised_and_helpless_get_none(self, hero, options):
        assert crit(fight(**hero), 6, 6, **options).asked == []

    def test_there_is_none_against_a_trap(self):
        trapped = fight(hp=1).do("damage", on="hero", amount="1d6", dice="damage 6 table 6")
        assert (trapped.asked, trapped.hero.has) == ([], {"dead"})

    def test_it_may_go_at_anyone_in_reach(self):
        melee = fight(friend={"role": "minion", "ac": 10})
        melee.do(
            "attack",
            "brute",
            "hero",
            "attack 20 15 damage 6 2 table 6",
            {"last-blow": "friend"},
            near="friend",
        )
        assert (melee.friend.hp, melee.brute.hp) == (28, 30)


class TestIntoMelee:
    def shoot(self, dice, rules="bastards-blade"):
        return fight(rules, friend={}, weapon="bow").do(
            "attack", "hero", "brute", dice, near="friend", into_melee=True
        )

    def test_a_critical_finds_its_mark(self):
        shot = self.shoot("attack 18 damage 1 table 5")
        assert (shot.brute.hp, shot.friend.hp, shot.brute.has) == (29, 30, {"prone"})

    def test_any_other_shot_is_tested_against_a_friend(self):
        assert self.shoot("attack 10 damage 3").friend.hp == 27
        assert self.shoot("attack 9").result.after == {}

    def test_the_literal_reading(self):
        assert (
            self.shoot(
                "attack 2 damage 3", with_ruling("bastards-blade", "into_melee", "hit-friend")
            ).friend.hp
            == 27
        )

    def test_it_needs_a_friend_there(self):
        with pytest.raises(Refusal, match="No friend"):
            fight(weapon="bow").do("attack", "hero", "brute", into_melee=True)


class TestCampaign:
    def test_each_side_rolls_a_d6_every_round(self):
        sides = fight(friend={}).do("initiative", dice="initiative 2 5")
        assert (sides.hero.initiative, sides.friend.initiative, sides.brute.initiative) == (2, 2, 5)
        assert sides.do("initiative", dice="initiative 6 1", refresh=True).hero.initiative == 6

    def test_the_party_rolls_first_and_a_tie_is_pointed_out(self):
        assert fight().do("initiative", on="brute hero", dice="initiative 2 5").hero.initiative == 2
        assert "at the same time" in fight().do("initiative", dice="initiative 3 3").card

    def test_drain_kills_at_no_constitution(self):
        drained = fight(con=3).do("drain", on="hero", amount=2).do("time", weeks=50)
        assert (drained.hero.con, drained.hero.max_hp) == (1, 30)
        assert "dead" in drained.do("drain", on="hero").hero.has

    def test_a_failed_save_kills_only_those_already_low_and_asks_first(self):
        assert fight().do("save-or-die", on="hero", hd=2, dice="save 1 damage 6 6").hero.hp == 18
        assert fight().do("save-or-die", on="hero", hd=2, dice="save 12").hero.hp == 30
        low = fight(hp=3).do(
            "save-or-die", on="hero", hd=1, dice="save 1 damage 6 table 6", answers={"death": "no"}
        )
        assert (low.asked, low.hero.has) == (["death"], set())

    def test_characters_are_3d6_in_order(self):
        faces = "ability 1 1 1 2 2 2 5 5 5 4 4 4 3 3 3 6 6 6 amount 4"
        hero = fight(level=1).do("new-character", on="hero", dice=faces).hero
        assert (hero.str, hero.dex, hero.con, hero.int, hero.wis, hero.cha, hero.hp) == (
            3,
            6,
            15,
            12,
            9,
            18,
            5,
        )

    def test_a_level_brings_hit_points_save_and_attack_at_once(self):
        hero = fight(con=13).do("xp", on="hero", amount=2000, dice="advancement 5 amount 3").hero
        assert (hero.level, hero.hp, hero.max_hp, hero.save, hero.attack_bonus, hero.has) == (
            5,
            34,
            34,
            11,
            3,
            set(),
        )

    def test_spells_wait_for_training(self):
        cleric = fight(**{"class": "cleric"}).do(
            "xp", on="hero", amount=3000, dice="advancement 20 20 duration 1 2"
        )
        assert (cleric.hero.level, cleric.hero.trained_level) == (6, 4)
        assert [cleric.do("time", weeks=1).hero.trained_level for _ in range(3)] == [5, 5, 6]

    def test_level_20_is_the_top(self):
        assert fight(level=19).do("xp", on="hero", amount=6000, dice="advancement 19 20").hero.level == 20

    def test_fallen_foes_are_shared_out_at_book_value(self):
        won = fight(friend={}, brute={"role": "minion", "hd": 4}).do("damage", on="brute", amount=30)
        assert won.do("xp", on="hero friend", cause="foes").hero.xp == 60

    def test_a_fallen_foe_is_paid_for_once(self):
        won = fight(brute={"role": "minion", "hd": 4}).do("damage", on="brute", amount=30).do("xp", on="hero")
        with pytest.raises(Refusal, match="No fallen foe has XP left"):
            won.do("xp", on="hero")
        won.do("remove-wound", on="brute", condition="dead").do("heal", on="brute", amount=1)
        assert won.do("damage", on="brute", amount=1).do("xp", on="hero").hero.xp == 240

    def test_a_good_roll_earns_a_secret_clue(self):
        searching = fight(wis=9)
        assert "earns a clue" in searching.do("clue", on="hero", dice="clue 9").card
        assert searching.public == ""
        assert "clue, but" not in searching.do("clue", on="hero", dice="clue 10").card
