"""What the example scenario leaves out. It covers each armour's numbers and most rounds."""

import pytest

from tests.fight import Fight
from trollbridge.errors import Refusal

MARINE = {
    "role": "pc",
    "class": "fighter",
    "level": 1,
    "hp": 20,
    "move": 120,
    "weapon": "gauss",
    "targeting_gear": True,
}
DRONE = {"hd": 1, "hp": 100, "ac": 15, "morale": 8}


def fight(drone=None, **marine):
    return Fight(
        "trollsmyth-scifi", marine=MARINE | marine, drone=DRONE | (drone or {}), mate=DRONE | {"role": "pc"}
    )


class TestArmour:
    def test_the_unarmoured_are_hit_on_a_10_and_dexterity_counts(self):
        assert (fight().marine.ac, fight(armour="rigid", dex=16).marine.ac) == (10, 19)

    def test_powered_strength_counts_in_melee_and_is_marked(self):
        punch = fight(armour="ultra-heavy-powered", weapon="sword").do(
            "attack", "marine", "drone", "attack 10 damage 1"
        )
        assert punch.drone.hp == 94
        assert "+5 STR = 6 (house)" in punch.card

    @pytest.mark.parametrize(
        ("suit", "powered", "failed"),
        [("light-powered", 120, 5), ("ultra-heavy-powered", 60, 0), ("living", 120, 120)],
    )
    def test_power_failure(self, suit, powered, failed):
        suited = fight(armour=suit)
        assert (suited.marine.move, suited.do("equip", "marine", power=False).marine.move) == (
            powered,
            failed,
        )

    def test_a_dead_ultra_heavy_suit_cannot_be_left(self):
        with pytest.raises(Refusal, match="cannot get out"):
            fight(armour="ultra-heavy-powered", power=False).do("equip", "marine", armour="none")

    def test_a_suit_regrows_with_rest_and_not_by_changing_or_healing(self):
        suited = fight(armour="living").do("damage", on="marine", amount=3).do("heal", on="marine", amount=9)
        suited.do("equip", "marine", armour="none").do("equip", "marine", armour="living")
        assert suited.marine.suit_hp == 2
        assert suited.do("time", days=1).marine.suit_hp == 5

    def test_arachnid_claws_have_their_own_strength(self):
        spider = fight(armour="arachnid")
        assert spider.marine.str == 10
        assert (
            spider.do("attack", "marine", "drone", "attack 12 damage 1", weapon="diamond-claws").drone.hp
            == 96
        )
        with pytest.raises(Refusal, match="needs arachnid armour"):
            fight().do("attack", "marine", "drone", weapon="diamond-claws")


class TestGuns:
    @pytest.mark.parametrize(
        ("gun", "options", "bonus"),
        [
            ("matchlock", {}, 1),
            ("flintlock", {}, 2),
            ("shotgun", {}, 5),
            ("machine-gun", {"autofire": True}, 5),
            ("gauss", {"ammo": "needle"}, 4),
            ("gauss", {"ammo": "needle", "autofire": True}, 6),
            ("gauss", {"ammo": "taser", "autofire": True}, 5),
        ],
    )
    def test_guns_add_to_the_attack_roll(self, gun, options, bonus):
        armed = fight(weapon=gun, str=18)
        assert armed.do("attack", "marine", "drone", f"attack {14 - bonus}", **options).drone.hp == 100
        assert "STR" not in armed.do("attack", "marine", "drone", f"attack {15 - bonus}", **options).card
        assert armed.drone.hp < 100

    @pytest.mark.parametrize("ammo", ["smart", "explosive"])
    def test_targeting_gear(self, ammo):
        with pytest.raises(Refusal, match="needs targeting gear"):
            fight(targeting_gear=False).do("attack", "marine", "drone", ammo=ammo)

    def test_the_tokens_own_dice_serve_for_the_usual_round(self):
        heavy = fight(damage="1d10")
        assert heavy.do("attack", "marine", "drone", "attack 19 damage 10").drone.hp == 90
        assert heavy.do("attack", "marine", "drone", "attack 19", ammo="painter").drone.hp == 89

    def test_an_autofire_miss_strays_with_no_bonus(self):
        assert (
            fight().do("attack", "marine", "drone", "attack 2 14", near="mate", autofire=True).mate.hp == 100
        )
        assert (
            fight()
            .do("attack", "marine", "drone", "attack 2 15 damage 1 1", near="mate", autofire=True)
            .mate.hp
            == 98
        )

    def test_a_blast_catches_friends(self):
        blast = fight().do(
            "attack", "marine", "drone", "attack 12 12 damage 1 5", near="mate", ammo="explosive"
        )
        assert (blast.drone.hp, blast.mate.hp) == (99, 95)

    def test_past_its_range_the_gm_decides(self):
        assert fight().do("attack", "marine", "drone", ammo="needle", distance=200).asked == []
        far = fight().do("attack", "marine", "drone", answers={"range": "no"}, ammo="needle", distance=201)
        assert (far.asked, far.rolled) == (["range"], set())

    def test_the_range_counts_for_a_shot_that_comes_late_in_a_routine(self):
        routine = [{"name": "kick", "damage": "1d4"}, {"name": "gun", "wielded": True}]
        far = fight(attacks=[routine], ammo="needle")
        far.do("attack", "marine", "drone", answers={"range": "no"}, distance=201)
        assert (far.asked, far.rolled) == (["range"], set())

    def test_screamers_lower_the_score_once_hit_or_miss(self):
        shaken = fight()
        for _ in range(2):
            shaken.do("attack", "marine", "drone", "attack 1", ammo="screamer")
        assert "needing 6 or less. Failed" in shaken.do("morale", on="drone", dice="morale 3 4").card
        assert "Passed" in shaken.do("end-fight").do("morale", on="drone", dice="morale 3 4").card

    def test_a_loaded_round_stays_loaded_and_another_can_be_fired_once(self):
        marine = fight(damage="1d10").do("equip", "marine", ammo="screamer")
        assert marine.do("attack", "marine", "drone", "attack 19 damage 6 6").drone.hp == 88
        assert marine.do("attack", "marine", "drone", "attack 19 damage 10", ammo="solid").drone.hp == 78
        assert "screamer" in marine.do("status", on="marine").card
        assert "sword" in marine.do("equip", "marine", weapon="sword").do("status", on="marine").card

    def test_a_force_slug_ignores_a_force_field(self):
        shielded = fight({"force_field": 4})
        assert shielded.do("attack", "marine", "drone", "attack 8").drone.hp == 100
        assert shielded.do("attack", "marine", "drone", "attack 8 damage 1 1", ammo="force").drone.hp == 98

    def test_a_taser_spares_the_table(self):
        tased = fight({"role": "boss", "hp": 1}).do(
            "attack", "marine", "drone", "attack 19 duration 1 1", ammo="taser"
        )
        assert "table" not in tased.rolled
        assert tased.do("time", rounds=2).drone.has == set()

    def test_paint_needs_a_hit_does_not_stack_and_lasts_the_fight(self):
        painted = fight()
        assert painted.do("attack", "marine", "drone", "attack 2", ammo="painter").drone.has == set()
        for _ in range(2):
            painted.do("attack", "marine", "drone", "attack 19", ammo="painter")
        assert (
            "+4 smart slug +2 painted = 8"
            in painted.do("attack", "marine", "drone", "attack 2", ammo="smart").card
        )
        assert "painted" not in painted.do("attack", "marine", "drone", "attack 2").card
        assert painted.do("end-fight").drone.has == set()
