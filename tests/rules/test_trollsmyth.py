"""What the example scenarios leave out. They cover each weapon and each row."""

import pytest

from tests.fight import Fight, with_ruling
from trollbridge.errors import Refusal

KNIGHT = {"role": "pc", "class": "fighter", "level": 5, "hp": 20, "armour": "chain", "weapon": "sword"}
DUMMY = {"hd": 9, "hp": 100, "ac": 9}


def fight(rules="trollsmyth", orc=None, **knight):
    return Fight(rules, knight=KNIGHT | knight, orc=DUMMY | {"weapon": "sword"} | (orc or {}))


def felled(table, dice="", **knight):
    return fight(**knight).do("damage", on="knight", amount=99, dice=f"table {table} {dice}")


class TestAttacks:
    def test_strength_adds_to_hit_and_to_damage(self):
        assert fight(str=16).do("attack", "knight", "orc", "attack 6 damage 1").orc.hp == 97

    def test_a_hit_does_at_least_one(self):
        assert fight(str=3).do("attack", "knight", "orc", "attack 19 damage 1").orc.hp == 99

    def test_missiles_use_dexterity_and_no_strength(self):
        assert (
            fight(weapon="bow", str=18, dex=13).do("attack", "knight", "orc", "attack 7 damage 2").orc.hp
            == 98
        )

    def test_a_20_always_hits_and_a_1_always_misses(self):
        assert fight(orc={"ac": -20}).do("attack", "knight", "orc", "attack 20 damage 2").orc.hp == 98
        assert fight().do("attack", "knight", "orc", "attack 1", modifier=30).orc.hp == 100

    def test_a_charge_doubles_the_die_and_not_the_bonus(self):
        assert (
            fight(weapon="lance", str=13)
            .do("attack", "knight", "orc", "attack 19 damage 3", charge=True)
            .orc.hp
            == 93
        )

    def test_a_charge_doubles_only_a_lance(self):
        assert fight().do("attack", "knight", "orc", "attack 19 damage 3", charge=True).orc.hp == 97

    def test_a_thrown_spear_is_a_missile(self):
        assert (
            fight(weapon="spear", str=18)
            .do("attack", "knight", "orc", "attack 19 damage 3", thrown=True)
            .orc.hp
            == 97
        )

    def test_paired_weapons_take_the_better_of_the_tokens_own_die(self):
        assert (
            fight(damage="1d8", offhand="dagger").do("attack", "knight", "orc", "attack 19 damage 2 8").orc.hp
            == 92
        )

    def test_both_hands_need_both_hands(self):
        with pytest.raises(Refusal, match="needs 3 hands"):
            fight(weapon="bastard-sword", shield=True).do("attack", "knight", "orc", two_handed=True)

    def test_the_knocked_down_attack_at_minus_2_and_are_attacked_at_plus_2(self):
        down = fight(conditions=["prone"])
        assert down.do("attack", "knight", "orc", "attack 9").orc.hp == 100
        assert down.do("attack", "orc", "knight", "attack 5 damage 1").knight.hp == 19

    def test_the_other_attack_table(self):
        assert fight(with_ruling("trollsmyth", "attack_table", "labyrinth-lord")).knight.attack_bonus == 3

    @pytest.mark.parametrize(
        ("hd", "bonus"), [("1/2", 0), ("1-1", 0), (1, 0), ("1+1", 1), (2, 1), ("3+1", 3), (9, 7), (30, 14)]
    )
    def test_monsters_attack_by_hit_dice(self, hd, bonus):
        assert fight(orc={"hd": hd}).orc.attack_bonus == bonus

    @pytest.mark.parametrize("gear", [{"offhand": "dagger"}, {"weapon": "battle-axe"}, {"shield": True}])
    def test_magic_users_limits(self, gear):
        with pytest.raises(Refusal, match="is a magic-user"):
            fight(**{"class": "magic-user"}).do("equip", "knight", **gear)

    def test_magic_users_may_use_any_one_handed_weapon(self):
        assert (
            fight(**{"class": "magic-user"}).do("equip", "knight", weapon="Bastard Sword").knight.weapon
            == "bastard-sword"
        )


class TestInitiative:
    def test_dexterity_uses_its_initiative_column(self):
        assert fight(dex=18).do("initiative").knight.initiative == 10
        assert (
            fight(with_ruling("trollsmyth", "initiative_modifier", "general"), dex=18).knight.initiative == 11
        )

    def test_a_tie_goes_to_the_higher_dexterity(self):
        tied = fight(dex=12).do("initiative")
        assert tied.knight.initiative == tied.orc.initiative == 8
        assert tied.tokens["knight"].initiative > tied.tokens["orc"].initiative

    def test_a_change_of_weapon_counts_from_the_next_round(self):
        changing = fight().do("initiative").do("equip", "knight", weapon="dagger")
        assert changing.knight.initiative == 8
        assert changing.do("initiative", refresh=True).knight.initiative == 4
        assert changing.do("initiative", refresh=True).result.quiet

    def test_the_order_goes_with_the_fight(self):
        assert (
            fight().do("initiative").do("end-fight").do("equip", "knight", weapon="spear").knight.initiative
            == 10
        )

    def test_numbers_that_trollsmyth_never_gave_are_marked(self):
        assert "knight: 11 (bow) (house)" in fight(weapon="bow").do("initiative").card


class TestShields:
    def test_the_question_comes_before_the_table(self):
        saved = fight(shield=True, hp=1).do(
            "attack", "orc", "knight", "attack 19 damage 6", {"splinter": "yes"}
        )
        assert (saved.knight.hp, saved.knight.shield, saved.knight.ac, saved.rolled) == (
            1,
            False,
            5,
            {"attack", "damage"},
        )

    def test_it_works_at_zero(self):
        saved = fight(shield=True, hp=0).do("attack", "orc", "knight", "attack 19", {"splinter": "yes"})
        assert saved.rolled == {"attack"}

    def test_a_sheets_own_ac_loses_the_shield(self):
        assert (
            fight(shield=True, ac=1)
            .do("damage", on="knight", amount=3, answers={"splinter": "yes"})
            .knight.ac
            == 2
        )

    @pytest.mark.parametrize(
        ("bearer", "asked"),
        [
            ({"role": "henchman"}, True),
            ({"role": "minion"}, False),
            ({"role": "minion", "splinters": True}, True),
            ({"splinters": False}, False),
            ({"conditions": ["stunned"]}, True),
            ({"conditions": ["unconscious"]}, False),
        ],
    )
    def test_who_is_asked(self, bearer, asked):
        assert bool(fight(shield=True, **bearer).do("damage", on="knight", amount=3).asked) == asked

    def test_it_halves_a_spell(self):
        burnt = fight(shield=True).do(
            "damage", on="knight", amount=9, magical=True, answers={"splinter": "yes"}
        )
        assert burnt.knight.hp == 16
        assert "halves it to 4. (house)" in burnt.card

    def test_a_magic_shield_loses_a_plus(self):
        knight = (
            fight(shield=True, shield_plus=1)
            .do("damage", on="knight", amount=9, answers={"splinter": "yes"})
            .knight
        )
        assert (knight.hp, knight.shield, knight.shield_plus, knight.ac) == (20, True, 0, 4)

    def test_spares_are_counted(self):
        readied = fight(spare_shields=2).do("equip", "knight", shield=True)
        assert (readied.knight.spare_shields, readied.knight.ac) == (1, 4)
        assert "takes knight's attack this round. (house)" in readied.card

    def test_slinging_a_shield_changes_no_load(self):
        assert fight(shield=True, move=120).do("equip", "knight", shield=False).knight.move == 120

    def test_a_hireling_hands_over_a_spare(self):
        bearer = {"role": "henchman", "master": "Knight", "spare_shields": 2}
        assert fight(orc=bearer).do("equip", "knight", shield=True).orc.spare_shields == 1

    @pytest.mark.parametrize("ruleset", ["trollsmyth", "trollsmyth-scifi", "trollsmyth-5e", "bastards-blade"])
    def test_spares_slow_their_bearer_and_are_limited(self, ruleset):
        laden = fight(ruleset, move=120, shield=True)
        assert laden.do("equip", "knight", spare_shields=1).knight.move == 80
        assert "move 120 → 80. (house)" in laden.card
        with pytest.raises(Refusal, match="could not move"):
            laden.do("equip", "knight", spare_shields=4)


class TestTable:
    def test_a_boss_rolls_and_a_henchman_dies(self):
        assert "dead" not in felled("5 6", role="boss").knight.has
        assert "dead" in fight(role="henchman").do("damage", on="knight", amount=99).knight.has

    def test_healing_does_not_stop_a_fatal_wound(self):
        doomed = felled("1 2", "duration 1").do("heal", on="knight", amount=9, magical=True)
        assert doomed.knight.has >= {"dying"}
        with pytest.raises(Refusal, match="cannot act"):
            doomed.do("attack", "knight", "orc")
        assert doomed.do("attack", "knight", "orc", "attack 19 damage 2", force=True).orc.hp == 98

    def test_cautery_stops_the_bleeding(self):
        cut = felled("2 2")
        assert [offer.options["method"] for offer in cut.account.offers] == [
            "tourniquet",
            "cautery",
            "cure-serious-wounds",
        ]
        assert "dying" not in cut.do("treat", on="knight", method="cauterise").knight.has

    def test_a_lost_arm_holds_nothing(self):
        left, right = felled("2 2", "limb 1", shield=True), felled("2 2", "limb 2", shield=True)
        assert (left.knight.weapon, left.knight.shield, left.knight.ac) == ("sword", False, 5)
        assert (right.knight.weapon, right.knight.shield) == ("none", True)
        with pytest.raises(Refusal, match="needs 2 hands"):
            left.do("equip", "knight", shield=True)

    def test_the_shield_falls_with_its_arm_even_if_the_other_hand_is_free(self):
        assert not felled("2 3", "limb 1", shield=True, weapon="none").knight.shield

    def test_a_broken_leg_cannot_walk_and_healing_does_not_hurry_it(self):
        lame = felled("2 3", "limb 3 duration 1 1", move=120).do("heal", on="knight", amount=20, magical=True)
        assert lame.do("time", weeks=10).knight.move == 0
        assert lame.do("time", weeks=1).knight.move == 120

    def test_only_the_choice_of_bone_is_marked_as_a_house_default(self):
        marked = [line.text for line in felled("2 3", "limb 1").account.lines if line.house]
        assert marked == ["Which bone, for knight: 1d4 [1] = 1. Left arm."]

    def test_a_new_knockout_never_shortens_an_old_one(self):
        out = felled("3 4", "duration 6 6").do("damage", on="knight", amount=1, dice="table 3 4 duration 1 1")
        assert "unconscious" in out.do("time", rounds=11).knight.has
        assert "unconscious" not in out.do("time", rounds=1).knight.has

    def test_adrenaline_is_capped_repeats_and_collapses_once(self):
        surging = felled("6 6", "amount 4 4 4", hp=5)
        assert surging.knight.hp == 5
        surging.do("damage", on="knight", amount=5, dice="table 6 6 amount 1 1 1")
        assert surging.knight.hp == 3
        surging.do("end-fight", dice="duration 1 1")
        assert (surging.knight.hp, surging.card.count("How many rounds")) == (0, 1)

    def test_a_coup_de_grace_needs_a_helpless_target_and_the_gms_word(self):
        with pytest.raises(Refusal, match="neither helpless nor dying"):
            fight().do("coup-de-grace", "orc", "knight")
        out = felled("3 4").do("coup-de-grace", "orc", "knight", answers={"coup-de-grace": "no"})
        assert out.questions[0].gm_only
        assert "dead" not in out.knight.has


class TestSaves:
    def test_by_class_and_kind(self):
        assert "needing 13. Passed" in fight().do("save", on="knight", dice="save 13", save="breath").card
        assert (
            "+1 WIS = 14, needing 14. Passed"
            in fight(wis=13).do("save", on="knight", dice="save 13", save="spells").card
        )

    def test_the_tokens_own_number_beats_the_table(self):
        assert "needing 4." in fight(save=4).do("save", on="knight", save="breath").card

    def test_a_fireball_is_rolled_once_and_saved_against_by_each(self):
        burnt = fight().do(
            "damage", on="knight orc", amount="3d6", save="spells", dice="damage 3 3 3 save 20 1"
        )
        assert (burnt.knight.hp, burnt.orc.hp) == (16, 91)

    def test_a_save_can_mean_no_damage(self):
        assert (
            fight()
            .do("damage", on="knight", amount=9, save="death", on_save="none", dice="save 20")
            .knight.hp
            == 20
        )
