"""Clocks, morale, the GM's hand and refusals, which all the rule sets share."""

from pathlib import Path

import pytest

from tests.fight import LIBRARY, RULE_SETS, Fight
from trollbridge.dice import seeded_draw
from trollbridge.errors import Refusal
from trollbridge.rules import LiveDice, Pending, Request, Token, Unread, resolve, with_conditions
from trollbridge.rulesets import Library

HERO = {"role": "pc", "class": "fighter", "level": 3, "hp": 20, "weapon": "sword", "cha": 16}
GOBLIN = {"hd": 1, "hp": 4, "weapon": "dagger", "morale": 7}


def fight(ruleset="trollsmyth", goblins=1, squire=None, **hero):
    others = {f"g{number}": GOBLIN for number in range(1, goblins + 1)}
    if squire is not None:
        others["squire"] = GOBLIN | {"role": "henchman", "master": "hero"} | squire
    return Fight(ruleset, hero=HERO | hero, **others)


class TestClocks:
    def stun(self, on, round):
        return on.do("damage", on="hero", amount=20, dice="table 4 5", round=round)

    def test_a_stun_before_acting_costs_this_rounds_action(self):
        assert self.stun(fight(), "1").do("end-turn", "hero", round="1").hero.has == set()

    def test_a_stun_after_acting_costs_the_next_rounds(self):
        late = self.stun(fight().do("attack", "hero", "g1", "attack 1", round="1"), "1")
        assert late.do("end-turn", "hero", round="1").hero.has == {"stunned"}
        assert late.do("end-turn", "hero", round="2").hero.has == set()

    def test_and_only_one_if_the_tracker_had_already_moved_on(self):
        early = fight().do("end-turn", "hero", round="1").do("attack", "hero", "g1", "attack 1", round="1")
        assert self.stun(early, "1").do("end-turn", "hero", round="2").hero.has == set()

    def test_a_death_is_announced_a_round_early_and_confirmed(self):
        bleeding = fight().do("damage", on="hero", amount=20, dice="table 2 2 duration 1 1 1")
        assert bleeding.do("end-turn", "hero").result.quiet
        assert "dies in 1 round" in bleeding.do("end-turn", "hero").card
        assert bleeding.account.offers
        bleeding.do("end-turn", "hero", answers={"death": "no"})
        assert bleeding.questions[0].gm_only
        assert not {"dead", "dying"} & bleeding.hero.has

    def test_the_end_of_a_fight_clears_stuns_and_leaves_death_clocks(self):
        hurt = self.stun(fight(), None).do("damage", on="hero", amount=1, dice="table 1 2")
        assert hurt.do("end-fight").hero.has == {"dying", "fatal-wound"}

    def test_a_rest_ends_the_fight_and_passes_a_night(self):
        rested = fight().do("damage", on="hero", amount=20, dice="table 6 6").do("rest").hero
        assert (rested.hp, rested.has) == (0, set())

    def test_the_gm_is_told_whom_the_time_has_reached(self):
        passed = fight().do("time", on="g1", hours=1)
        assert (passed.card, passed.public) == (
            "Time passes: 1 hour.\nThis applies to g1.",
            "Time passes: 1 hour.",
        )

    def test_one_tokens_rest_ends_the_fight_for_all(self):
        assert self.stun(fight(), None).do("rest", on="g1").hero.has == set()

    def test_a_wound_outlives_its_rule(self):
        surging = fight().do("damage", on="hero", amount=20, dice="table 6 6")
        surging.rules = LIBRARY.get("bastards-blade")
        assert surging.do("end-fight").hero.hp == 0


@pytest.mark.parametrize("ruleset", RULE_SETS)
class TestMorale:
    def test_the_gm_is_prompted_at_first_loss_and_half_strength(self, ruleset):
        rout = fight(ruleset, goblins=6)
        prompts = [
            bool(rout.do("damage", on=f"g{number}", amount=9).account.offers) for number in range(1, 6)
        ]
        assert prompts == [True, False, True, False, False]

    def test_a_band_stands_or_runs_on_one_secret_roll(self, ruleset):
        assert fight(ruleset, goblins=2).do("morale", on="g1 g2", dice="morale 3 4").g2.has == set()
        routed = fight(ruleset, goblins=2).do("morale", on="g1 g2", dice="morale 4 4")
        assert (routed.g2.has, routed.public) == ({"routed"}, "")

    def test_a_rout_takes_two_lines(self, ruleset):
        band = fight(ruleset, goblins=3)
        assert band.do("morale", on="g1 g2 g3", dice="morale 4 4").card.splitlines() == [
            "g1, g2, g3, morale: 2d6 [4, 4] = 8, needing 7 or less. Failed.",
            "g1, g2, g3: Broken morale (until the fight ends).",
        ]
        assert "g1, g2, g3: Broken morale ends." in band.do("end-fight").card

    def test_separate_saves_stay_separate(self, ruleset):
        assert len(fight(ruleset, goblins=2).do("save", on="g1 g2", dice="save 4 4").card.splitlines()) == 2

    def test_henchmen_hold_while_their_master_does(self, ruleset):
        assert fight(ruleset, squire={}).do("morale", on="squire").rolled == set()
        shaky = fight(ruleset, squire={}, hp=10, max_hp=20)
        assert "needing 9 or less" in shaky.do("morale", on="squire").card

    def test_loyalty_after_an_adventure_and_under_a_mad_order(self, ruleset):
        squire = fight(ruleset, squire={})
        assert (
            "leaves service" in squire.do("morale", on="squire", dice="morale 5 5", occasion="adventure").card
        )
        assert "squire, loyalty by hero's CHA: 2d6" in squire.card
        assert (
            "refuses the order"
            in squire.do("morale", on="squire", dice="morale 5 5", occasion="mad-order").card
        )


class TestTheGmsHand:
    def test_a_number_that_beats_the_tables_can_be_taken_off(self):
        assert fight(attack_bonus=9).do("set-up", on="hero", unset="attack_bonus").hero.attack_bonus == 0
        assert fight(damage="3d6").do("set-up", on="hero", unset="damage").card == "hero: damage 3d6 → unset."

    def test_the_card_says_what_went_with_the_old_weapon(self):
        assert "attack plus 2 → 0" in fight(attack_plus=2).do("set-up", on="hero", weapon="mace").card

    def test_a_band_is_set_up_in_a_line_for_each_box(self):
        assert fight(goblins=3).do(
            "set-up", on="g1 g2 g3", weapon="spear", shield=True
        ).card.splitlines() == [
            "g1, g2, g3: weapon dagger → spear.",
            "g1, g2, g3: shield no → yes.",
        ]

    def test_a_modifier(self):
        assert "+9 modifier" in fight().do("attack", "hero", "g1", modifier="+9").card

    def test_a_chosen_row(self):
        chosen = fight().do("damage", on="hero", amount=20, row=10)
        assert (chosen.hero.has, chosen.rolled) == ({"prone"}, set())

    def test_a_table_rolled_by_hand_with_a_modifier(self):
        rolled = fight().do(
            "roll-table", on="hero", dice="table 4 4", table="death-and-dismemberment", table_modifier=2
        )
        assert rolled.hero.has == {"prone"}

    def test_a_wound_added_and_a_death_overruled(self):
        hurt = (
            fight()
            .do("add-wound", on="hero", condition="broken-arm")
            .do("add-wound", on="hero", condition="dead")
        )
        assert hurt.do("remove-wound", on="hero", condition="dead").hero.has == {"broken-arm", "broken-bone"}

    def test_damage_done_elsewhere(self):
        assert fight(hp=-3).do("at-zero", on="hero", dice="table 5 5").hero.has == {"prone"}
        assert fight().do("at-zero", on="hero", ask=True).result.quiet

    def test_and_a_table_for_exactly_zero_when_the_damage_is_given(self):
        scars = Library(Path(__file__).parents[2] / "examples" / "house-rules").get("scars")
        assert fight(scars, hp=0, max_hp=9).do("at-zero", on="hero", damage=1).card.startswith("Scars")

    def test_icons_start_and_end_conditions(self):
        bleeding = fight().do("damage", on="hero", amount=20, dice="table 2 2 limb 3")
        bleeding.tokens["hero"] = with_conditions(
            bleeding.rules, bleeding.tokens["hero"], ["stunned"], ["dying"]
        )
        assert bleeding.hero.has == {"stunned", "lost-leg", "lost-limb"}

    @pytest.mark.parametrize("options", [{"force": True}, {"row": 0}])
    def test_it_is_the_gms_alone(self, options):
        with pytest.raises(Refusal, match="Only the GM"):
            fight().do("attack", "hero", "g1", gm=False, **options)

    def test_setting_up_many_tokens(self):
        many = fight(goblins=2).do(
            "set-up", on="g1 g2", role="boss", hd="3+1", ac="6", helmet="yes", weapon=""
        )
        assert (many.g2.role, many.g2.attack_bonus, many.g2.ac, many.g2.helmet, many.g2.weapon) == (
            "boss",
            3,
            6,
            True,
            "dagger",
        )
        with pytest.raises(Refusal, match="hit dice are written like"):
            many.do("set-up", on="g1", hd="lots")


class TestGear:
    def test_a_magic_sword_is_still_magic_when_drawn_again(self):
        armed = fight(weapon_magical=True, attack_plus=1).do("equip", "hero", weapon="bow")
        assert (armed.hero.weapon_magical, armed.hero.attack_plus) == (False, 0)
        assert (armed.do("equip", "hero", weapon="sword").hero.weapon_magical, armed.hero.attack_plus) == (
            True,
            1,
        )

    def test_a_sheets_own_ac_moves_with_the_armour(self):
        assert fight(armour="chain", ac=3).do("equip", "hero", armour="plate").hero.ac == 1

    def test_but_is_worked_out_afresh_if_the_old_armour_went_unnamed(self):
        assert fight(ac=5).do("equip", "hero", armour="plate").hero.ac == 3


class TestTokensFromASheet:
    """Unlike a scenario's, these may lack anything."""

    RULES = LIBRARY.get("trollsmyth")
    ORC = Token(name="Orc", hd="1", hp=5, ac=6, weapon="sword")

    def attack(self, actor, target, dice=None, **request):
        request = Request("attack", {"a": actor, "t": target}, "a", ("t",), **request)
        return resolve(self.RULES, request, dice or LiveDice(seeded_draw(1), {"attack": [20], "damage": [2]}))

    @pytest.mark.parametrize(
        ("actor", "target", "sentence"),
        [
            ({}, {"ac": None}, "Orc has no AC"),
            ({}, {"hp": None, "hd": None}, "Orc has no hit points"),
            ({"weapon": None}, {}, "Orc has no weapon"),
            ({"weapon": "sord"}, {}, 'Did you mean "sword"'),
            ({"hd": None}, {}, "no level, hit dice or attack bonus"),
        ],
    )
    def test_what_is_missing_is_named(self, actor, target, sentence):
        with pytest.raises(Refusal, match=f"{sentence}.*Set up token"):
            self.attack(self.ORC.but(**actor), self.ORC.but(**target))

    def test_a_stock_monster_rolls_its_hit_points(self):
        dice = LiveDice(seeded_draw(1), {"attack": [20], "damage": [2], "hit-points": [3, 4]})
        hurt = self.attack(self.ORC, self.ORC.but(hp=None, hd="2+1"), dice).after["t"]
        assert (hurt.hp, hurt.max_hp) == (6, 8)

    def test_the_company_is_read_only_when_someone_falls(self):
        assert self.attack(self.ORC, self.ORC, company=("t", "far")).after["t"].hp == 3
        with pytest.raises(Unread, match="far"):
            self.attack(self.ORC, self.ORC.but(hp=1), company=("t", "far"))

    def test_an_answer_runs_the_rule_again_on_the_same_dice(self):
        knight = self.ORC.but(role="pc", shield=True, ac=30, hp=50)
        first = LiveDice(seeded_draw(1), {"attack": [19]})
        with pytest.raises(Pending) as pending:
            self.attack(self.ORC, knight, first)
        again = LiveDice(seeded_draw(2), {"attack": [19]}, first.kept, {pending.value.question.key: "no"})
        assert self.attack(self.ORC, knight, again).after["t"].hp == 50 - first.kept["damage d6"][0]


class TestWhatPlayersSee:
    def test_never_a_monsters_ac_or_hit_points(self):
        hit = fight().do("attack", "hero", "g1", "attack 19 damage 1")
        assert "AC 9" in hit.card
        assert hit.public == "Sword: 1d20 [19] = 19. Hit!\nDamage: 1d6 [1] = 1\ng1 takes 1 damage."

    def test_nor_monsters_that_they_have_not_met(self):
        assert "g1" not in fight().do("status").public + fight().do("initiative").public

    def test_nor_a_bosss_hit_points_when_it_rallies_from_zero(self):
        rally = fight(role="boss", hp=0, max_hp=20).do(
            "attack", "g1", "hero", "attack 19 table 6 6 amount 4 3"
        )
        assert "regains 7" in rally.card
        assert not any(telling in rally.public for telling in ("7", "0 hit points"))

    def test_nor_the_buttons_that_treat_a_monster(self):
        bleeding = fight(role="boss").do("damage", on="hero", amount=20, dice="table 2 2").do("end-fight")
        assert {offer.gm_only for offer in bleeding.account.offers} == {True}
