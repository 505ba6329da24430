import pytest

from tests.fight import RULE_SETS, Fight
from trollbridge.rules import RuleSet

HERO = {"role": "pc", "class": "fighter", "level": 2, "hp": 20}
HOUR = 3600


def fight(ruleset="trollsmyth", **hero):
    return Fight(ruleset, ["reason", "flaws"], hero=HERO | hero, orc={"hp": 9})


class TestReason:
    @pytest.mark.parametrize(
        ("name", "die"), [("magic-user", 4), ("cleric", 4), ("elf", 4), ("dwarf", 6), ("thief", 8)]
    )
    def test_the_pool_is_rolled_by_class_with_wisdom(self, name, die):
        rolled = fight(wis=13, **{"class": name}).do("roll-reason", on="hero", dice="reason 1 2")
        assert f"2d{die} [1, 2] +2 WIS = 5 (house)" in rolled.card
        assert rolled.hero.reason == rolled.hero.max_reason == 5

    @pytest.mark.parametrize("ruleset", RULE_SETS)
    def test_a_wound_costs_one_under_any_rule_set(self, ruleset):
        hurt = fight(ruleset, reason=5).do("damage", on="hero orc", amount=2)
        assert (hurt.hero.reason, hurt.orc.reason) == (4, None)

    def test_a_player_character_with_no_pool_rolls_one(self):
        assert fight().do("horror", on="hero", dice="reason 3 3 amount 2").hero.reason == 4

    def test_afflictions_come_once_a_night_and_escalate(self):
        shaken = fight(reason=1).do("horror", on="hero", dice="table 4")
        assert "table" not in shaken.do("horror", on="hero", now=11 * HOUR).rolled
        assert shaken.do("horror", on="hero", dice="table 4", now=12 * HOUR).hero.has == {
            "afflicted",
            "fearful",
            "masochistic",
        }
        assert (
            "hopeless"
            in shaken.do("new-night", now=12 * HOUR).do("horror", on="hero", dice="table 4").hero.has
        )

    @pytest.mark.parametrize(("place", "regained"), [("dungeon", 1), ("ditch", 2), ("inn", 6)])
    def test_rest_by_its_quality(self, place, regained):
        assert fight(reason=0, max_reason=13).do("rest", place=place).hero.reason == regained

    def test_a_rest_with_no_place_given_takes_the_rule_sets_first(self):
        data = fight().rules.model_dump()
        data["house"]["places"] = ["camp"]
        data["amounts"]["reason-from-rest"] = {"cases": {"camp": 3}}
        camping = Fight(RuleSet.model_validate(data), hero=HERO | {"reason": 0, "max_reason": 9})
        assert camping.do("rest").hero.reason == 3

    def test_it_is_never_restored_past_its_maximum(self):
        assert fight(reason=4, max_reason=5).do("restore-reason", on="hero", amount=3).hero.reason == 5

    @pytest.mark.parametrize(
        ("name", "reason", "bonus"), [("cleric", 6, 0), ("cleric", 5, 1), ("elf", 0, 2), ("thief", 0, 0)]
    )
    def test_casters_gain_as_it_falls(self, name, reason, bonus):
        assert fight(reason=reason, max_reason=10, **{"class": name}).hero.caster_bonus == bonus


class TestFlaws:
    @pytest.mark.parametrize(
        ("ruleset", "level", "earned"),
        [
            ("trollsmyth-5e", 1, 6),
            ("trollsmyth-5e", 11, 300),
            ("trollsmyth-5e", 20, 0),
            ("trollsmyth", 3, 80),
            ("bastards-blade", 7, 40),
        ],
    )
    def test_two_percent_of_the_levels_span(self, ruleset, level, earned):
        assert fight(ruleset, level=level).do("flaw", "hero").hero.xp == earned

    def test_a_players_claim_needs_the_gm(self):
        claim = fight().do("flaw", "hero", gm=False, answers={"flaw": "no"})
        assert (claim.questions[0].gm_only, claim.hero.xp) == (True, 0)
        assert claim.do("flaw", "hero", gm=False).hero.xp == 40

    def test_a_notice_past_five_an_hour_or_twenty_a_night(self):
        eager, steady = fight(), fight()
        assert ["in an hour" in eager.do("flaw", "hero", now=minute * 60).card for minute in range(6)] == [
            False
        ] * 5 + [True]
        assert ["look" in steady.do("flaw", "hero", now=turn * 900).card for turn in range(21)] == [
            False
        ] * 20 + [True]

    def test_the_sample_flaw_takes_the_lower_of_two_d20_with_missiles(self):
        archer = fight(weapon="bow", conditions=["one-eyed"]).do("attack", "hero", "orc", "attack 19 2")
        assert archer.orc.hp == 9
