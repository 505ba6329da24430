"""Tokens as real sheets and stat blocks give them."""

import pytest

from tests.fight import RULE_SETS, Fight
from trollbridge.errors import Refusal
from trollbridge.rules.token import MAX_WOUNDS

HERO = {"role": "pc", "class": "fighter", "level": 3, "hp": 30, "ac": 10, "weapon": "sword"}
BEAST = {"hd": 4, "hp": 30, "ac": 10, "damage": "1d6"}
CLERIC = {"role": "pc", "class": "cleric", "domain": "agony", "level": 17, "hp": 50, "ac": 10}


def fight(ruleset="trollsmyth-5e", hero=None, **beast):
    return Fight(ruleset, hero=HERO | (hero or {}), beast=BEAST | beast)


class TestExperience:
    @pytest.mark.parametrize("ending", ["end-fight", "rest"])
    def test_foes_who_ran_are_paid_for_once(self, ending):
        won = fight("bastards-blade", hd=2).do("morale", on="beast", dice="morale 6 5").do(ending)
        assert won.do("xp", on="hero").hero.xp == 30
        with pytest.raises(Refusal, match="No fallen foe"):
            won.do("xp", on="hero")

    @pytest.mark.parametrize(("hd", "xp"), [("1/2", 5), ("1-1", 5), (1, 10), ("1+1", 15), ("4+1", 125)])
    def test_monsters_are_worth_their_hit_dice(self, hd, xp):
        assert (
            fight("trollsmyth", hd=hd).do("damage", on="beast", amount=30).do("xp", on="hero").hero.xp == xp
        )

    def test_a_bonus_and_a_retainers_share(self):
        assert fight(hero={"xp_bonus": 10, "xp_share": 50}).do("xp", on="hero", amount=400).hero.xp == 220

    def test_a_normal_man_is_not_told_that_he_has_reached_level_1(self):
        assert "enough" not in fight("trollsmyth", {"level": 0}).do("xp", on="hero", amount=1).card


class TestConditions:
    @pytest.mark.parametrize("ruleset", RULE_SETS)
    @pytest.mark.parametrize("condition", ["paralyzed", "held", "petrified", "incapacitated", "sleeping"])
    def test_these_cannot_attack(self, ruleset, condition):
        with pytest.raises(Refusal, match="cannot act"):
            fight(ruleset, conditions=[condition]).do("attack", "beast", "hero")

    @pytest.mark.parametrize(
        ("condition", "by", "against"), [("restrained", "kl", "kh"), ("invisible", "kh", "kl")]
    )
    def test_advantage_either_way(self, condition, by, against):
        assert f"2d20{by}" in fight(conditions=[condition]).do("attack", "beast", "hero").card
        assert f"2d20{against}" in fight(conditions=[condition]).do("attack", "hero", "beast").card

    def test_the_restrained_dodge_badly(self):
        held = fight(conditions=["restrained"], move=30)
        assert held.beast.move == 0
        assert "2d20kl" in held.do("save", on="beast", save="dex").card
        assert "2d20" not in held.do("save", on="beast", save="str").card

    def test_the_invisible_are_hard_to_hit_in_the_old_games(self):
        assert (
            "-4 target invisible"
            in fight("trollsmyth", conditions=["invisible"]).do("attack", "hero", "beast").card
        )

    def test_stone_resists_everything(self):
        assert fight(conditions=["petrified"]).do("damage", on="beast", amount=9, magical=True).beast.hp == 26

    def test_a_wound_wakes_a_sleeper(self):
        assert fight(conditions=["asleep"]).do("damage", on="beast", amount=1).beast.has == set()

    def test_immunity(self):
        golem = fight(immune="poison, poisoned, paralyzed", conditions=["poisoned"])
        assert golem.do("add-wound", on="beast", condition="held").beast.has == set()
        assert "beast is immune" in golem.card

    @pytest.mark.parametrize(
        ("weapon", "distance", "outcome"), [("shortbow", 5, "Critical"), ("glaive", 10, "Hit!")]
    )
    def test_the_unconscious_are_defenceless_within_5_feet(self, weapon, distance, outcome):
        out = fight(hero={"weapon": weapon}, conditions=["unconscious"])
        assert outcome in out.do("attack", "hero", "beast", "attack 14 12", distance=distance).card

    def test_the_prone_are_easy_to_hit_only_within_5_feet(self):
        down = fight(hero={"weapon": "glaive"}, conditions=["prone"])
        assert "2d20kl" in down.do("attack", "hero", "beast", distance=10).card

    def test_a_token_with_all_the_wounds_that_fit_can_die(self):
        scarred = fight("trollsmyth")
        for _ in range(MAX_WOUNDS):
            scarred.do("add-wound", on="beast", condition="broken-bone")
        assert "dead" in scarred.do("damage", on="beast", amount=30).do("xp", on="hero").beast.has


class TestAgony:
    def test_unconsciousness_that_is_taken_ends_with_a_rest(self):
        pair = Fight("trollsmyth-5e", cleric=CLERIC, friend=HERO)
        pair.do("damage", on="friend", amount=30, dice="table 3 3 4")
        assert pair.do("take-it", "cleric", "friend", condition="unconscious").cleric.has == {"unconscious"}
        assert pair.do("rest").cleric.has == set()

    def test_no_use_is_spent_on_sharing_no_pain(self):
        with pytest.raises(Refusal, match="unhurt"):
            Fight("trollsmyth-5e", cleric=CLERIC, beast=BEAST).do("share-the-pain", "cleric", "beast")

    def test_status_lists_every_feature(self):
        assert "The Ecstasy of Agony" in Fight("trollsmyth-5e", cleric=CLERIC).do("status").card


class TestArms:
    def test_no_arms_no_punch(self):
        with pytest.raises(Refusal, match="no hand"):
            armless = fight("trollsmyth")
            for part in ("left arm", "right arm"):
                armless.do("add-wound", on="hero", condition="lost-arm", part=part)
            armless.do("attack", "hero", "beast")

    @pytest.mark.parametrize("action", ["attack", "set-up"])
    def test_no_two_hander_with_a_shield(self, action):
        who = ("hero", "beast") if action == "attack" else (None, "hero")
        with pytest.raises(Refusal, match="needs 3 hands"):
            fight("trollsmyth", {"shield": True}).do(action, *who, weapon="two-handed-sword")

    @pytest.mark.parametrize("weapon", ["silver dagger", "Silvered Sword", "mace, silver", "Sword +1"])
    def test_a_weapons_name_tells_what_it_is_made_of(self, weapon):
        shade = {"immune": "all unless magical or silvered", "ac": 9}
        blow = ("attack", "hero", "beast", "attack 19 damage 3")
        assert fight("trollsmyth", {"weapon": weapon}, **shade).do(*blow).beast.hp < 30
        assert fight("trollsmyth", **shade).do(*blow, weapon=weapon).beast.hp < 30
        assert fight("trollsmyth", **shade).do("equip", "hero", weapon=weapon).do(*blow).beast.hp < 30
        assert fight("trollsmyth", **shade).do("set-up", on="hero", weapon=weapon).do(*blow).beast.hp < 30

    def test_a_character_with_no_armour_named_wears_none(self):
        bare = fight("trollsmyth")
        bare.tokens["hero"] = bare.tokens["hero"].but(ac=None, armour=None)
        assert "against AC 9" in bare.do("attack", "beast", "hero").card

    def test_dice_that_were_typed_in_are_no_house_default(self):
        assert "(house)" not in fight("trollsmyth").do("attack", "beast", "hero", "attack 19").card


class TestHitPoints:
    def test_hit_dice_of_1hp(self):
        gnat = Fight("trollsmyth", gnat={"hd": "1hp"}).do("damage", on="gnat", amount=1)
        assert (gnat.gnat.has, gnat.rolled) == ({"dead"}, set())

    @pytest.mark.parametrize(("amount", "left"), [(9, 30), (10, 20)])
    def test_a_threshold(self, amount, left):
        assert fight(damage_threshold=10).do("damage", on="beast", amount=amount).beast.hp == left

    @pytest.mark.parametrize(
        ("type", "magical", "left"), [("fire", False, 27), ("slashing", False, 23), ("slashing", True, 20)]
    )
    def test_changes_to_damage_come_before_resistance(self, type, magical, left):
        tough = fight(damage_changes="fire -4; slashing -3 unless magical", resistant="fire")
        assert tough.do("damage", on="beast", amount=10, type=type, magical=magical).beast.hp == left

    @pytest.mark.parametrize(("answer", "left"), [("all", 20), ("half", 25), ("none", 30), ("double", 10)])
    def test_the_gm_is_asked_about_a_defence_in_words(self, answer, left):
        odd = fight(special_defence="Damage from spells")
        assert odd.do("damage", on="beast", amount=10, answers={"defence": answer}).beast.hp == left
        assert odd.questions[0].gm_only


@pytest.mark.parametrize("is_typed_in_set_up", [False, True])
def test_the_asterisks_of_hit_dice_count_towards_xp(is_typed_in_set_up):
    fight = Fight("bx", hero={"role": "pc"}, foe={"hp": 1} | ({} if is_typed_in_set_up else {"hd": "3+1**"}))
    if is_typed_in_set_up:
        fight.do("set-up", on="foe", hd="3+1**")
    assert fight.do("damage", on="foe", amount=1).do("xp", on="hero").hero.xp == 100


@pytest.mark.parametrize("typed", ["2-8", "5 - 12*"])
def test_a_range_of_hit_dice_is_not_taken_for_a_subtraction(typed):
    with pytest.raises(Refusal, match="look like a range"):
        fight("bx").do("set-up", on="beast", hd=typed)


def test_a_monster_with_an_unnamed_weapon_is_not_as_slow_as_bare_fists():
    armed = Fight("trollsmyth", hero=HERO, goblin={"monster": "goblin", "hp": 3}).do("initiative")
    assert armed.goblin.initiative == 5
