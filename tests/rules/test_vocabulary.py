"""Counters, abilities and modifiers, as a GM writes them."""

# ruff: noqa: E501 - an inline table of TOML cannot be broken

from pathlib import Path

import pytest

from tests.fight import Fight
from tests.game import KNIGHT, PLAIN, Game, text_of
from trollbridge import harness
from trollbridge.errors import Refusal
from trollbridge.rules import actions_of
from trollbridge.rulesets import Library
from trollbridge.vtt.sheets.profile_files import Profiles

EXAMPLES = Path(__file__).parents[2] / "examples"
LUCK = Library(EXAMPLES / "house-rules").get("trollsmyth", ["luck"])
HERO = {"role": "pc", "class": "fighter", "level": 3, "hp": 20, "weapon": "sword"}
ORC = {"hd": 1, "hp": 4, "ac": 6, "damage": "1d6"}


@pytest.fixture
def under(tmp_path):
    def fight(text, **hero):
        (tmp_path / "mine.toml").write_text(f'format = 2\nextends = "trollsmyth"\n{text}', "utf-8")
        return Fight(Library(tmp_path).get("mine"), hero=HERO | hero, orc=ORC, other=ORC)

    return fight


@pytest.mark.parametrize("via", ["core", "foundry", "maptool"])
@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("other-systems/scenarios/*")), ids=lambda path: path.stem
)
def test_other_systems(path, via):
    library = Library(path.parents[1])
    report = harness.play(harness.load(path, library), library, via, 1)
    assert report.passed, report.failures


class TestLuck:
    def test_it_is_in_status_and_set_up_token(self):
        lucky = Fight(LUCK, hero=HERO, orc=ORC).do("status")
        assert ["Luck 3/3" in line for line in lucky.card.splitlines()] == [True, False]
        assert {"luck", "max_luck"} <= {option.id for option in actions_of(LUCK)["set-up"].options}

    def test_it_is_only_for_those_who_keep_it(self):
        with pytest.raises(Refusal, match="orc has no Luck left"):
            Fight(LUCK, orc=ORC).do("lucky-save", "orc")

    def test_a_profile_gives_it_a_box_and_undo_keeps_a_hand_edit(self, tmp_path):
        (tmp_path / "profiles" / "plain").mkdir(parents=True)
        (tmp_path / "profiles" / "plain" / "plain.toml").write_text('counters.luck = "Luck"', "utf-8")
        game = Game(profile=Profiles(tmp_path).get(PLAIN, "plain"))
        game.setting = game.setting._replace(ruleset=LUCK)
        red = game.add("Red", KNIGHT)
        game.edit(red, Luck="3")
        game.click("lucky-save", actor=red)
        assert game.table.sheets[red].values["Luck"] == 2
        game.edit(red, Luck=1)
        game.click("undo")
        assert game.table.sheets[red].values["Luck"] == 2
        game.edit(red, Luck="some")
        assert "Red's Luck cannot be read" in text_of(game.click("lucky-save", actor=red))

    def test_a_players_own_amount_waits_for_the_gm(self, under):
        smite = 'abilities.smite = { targets = "one", options.might = { kind = "dice", preset = "1d4" }, do.damage = "might" }'
        assert under(smite).do("smite", "hero", "orc", gm=False, trusted=False).asked == []
        bold = under(smite).do(
            "smite", "hero", "orc", gm=False, trusted=False, answers={"approve": "no"}, might=99
        )
        assert (bold.asked, bold.orc.hp) == (["approve"], 4)


def test_a_caster_who_has_spent_no_slot_has_slots_to_count_and_lose(under):
    tapping = 'abilities.tap = { targets = "one", do = { if = "slots", then.lose = "slots" } }'
    mage = under(tapping, **{"class": "magic-user"}).do("tap", "orc", "hero", answers={"slot": "2"})
    assert mage.tokens["hero"].slots == (2, 0)


def test_a_slot_that_a_rule_takes_comes_back_to_a_caster_with_no_table(under):
    tapping = 'abilities.tap = { targets = "one", do.lose = "slots" }'
    shaman = under(tapping, slots=[2, 1]).do("tap", "orc", "hero", answers={"slot": "1"})
    assert shaman.tokens["hero"].slots == (1, 1)
    assert shaman.do("rest").tokens["hero"].slots == (2, 1)


class TestModifiers:
    def test_with_an_if(self, under):
        warded = under('features.ward.changes.ac = { add = 4, if = "missile" }', ac=9)
        assert "AC 9" in warded.do("attack", "orc", "hero", "attack 2").card
        assert "AC 5" in warded.do("attack", "orc", "hero", "attack 2", weapon="sling").card

    def test_dice_are_rolled_each_time(self, under):
        blessed = under('conditions.guided.changes.saves = "1d4"', conditions=["guided"])
        assert "+3 guided = 13" in blessed.do("save", on="hero", dice="amount 3 save 10").card

    def test_an_abilitys_count_only_while_it_is_used(self, under):
        sly = under('abilities.stab = { targets = "another", changes.damage.times = 2, do.attack = 4 }')
        assert "= 4" in sly.do("stab", "hero", "orc", "attack 9 damage 2").card
        assert (sly.orc.hp, sly.do("attack", "hero", "other", "attack 19 damage 2").other.hp) == (0, 2)

    def test_level_and_scores(self, under):
        potion = under("conditions.heroic.changes = { level = 4, str.at_least = 18 }", conditions=["heroic"])
        assert (potion.hero.level, potion.hero.attack_bonus, potion.hero.str) == (7, 5, 18)

    def test_one_that_tests_its_own_number(self, under):
        assert under('features.mighty.changes.str = { add = 2, if = "str-score 13+" }', str=13).hero.str == 15

    def test_damage_taken_by_type(self, under):
        ring = under('damage_types = "fire"\nfeatures.ring.changes.damage-taken = { times = 0, if = "fire" }')
        assert (
            ring.do("damage", on="hero", amount=5, type="fire").do("damage", on="hero", amount=2).hero.hp
            == 18
        )


class TestEffects:
    def test_a_lost_level_takes_its_hit_points_and_attack_bonus(self, under):
        sap = 'abilities.sap = { actor = false, targets = "many", do.lose = "level" }'
        drained = under(sap, level=4, attack_bonus=2).do("sap", on="hero").hero
        assert (drained.level, drained.max_hp, drained.attack_bonus) == (3, 15, 0)

    def test_a_score_moves_the_sheets_ac(self, under):
        lame = 'abilities.lame = { actor = false, targets = "many", do = { lose = "dex", amount = 3 } }'
        assert under(lame, dex=13, ac=5).do("lame", on="hero").hero.ac == 6

    def test_one_damage_roll_serves_all_targets(self, under):
        burst = under('abilities.burst = { targets = "many", do = { damage = "1d4", half_on = "spells" } }')
        burst.do("burst", "hero", "orc other", "damage 3 save 1 20")
        assert (burst.orc.hp, burst.other.hp) == (1, 3)

    def test_one_ability_uses_another(self, under):
        text = """
        abilities.rot = { actor = false, options.bite = { preset = 1 }, do = { lose = "con", amount = "bite" } }
        weapons.natural.on_hit = { use = "rot", with.bite = 2 }
        """
        assert under(text).do("attack", "orc", "hero", "attack 19").hero.con == 8
        assert under(text, immune="rot").do("attack", "orc", "hero", "attack 19").hero.con == 10

    def test_braces_that_name_nothing_stay(self, under):
        said = under(
            'abilities.shout.do = [{ let = "n", be = 3 }, { say = "{name}: {n} of {level} {oops}" }]'
        )
        assert said.do("shout", "hero").card == "hero: 3 of 3 {oops}"


class TestTraps:
    def test_times_count_as_so_many_wounds(self, under):
        text = """
        conditions.cut = {}
        features.cuts = { on = "damaged", do = [{ inflict = "cut", times = 7 }, { if = "cut 7+", then.inflict = "prone" }] }
        """
        assert "prone" in under(text).do("damage", on="hero", amount=1).hero.has

    def test_hit_points_can_be_set_for_the_unconscious(self, under):
        salts = under(
            'features.salts = { on = "end-turn", do = { set = "hp", to = 5 } }',
            hp=0,
            max_hp=9,
            conditions=["unconscious"],
        )
        assert salts.do("end-turn", on="hero").hero.hp == 5

    def test_a_free_attack_after_a_kill(self, under):
        text = 'features.again = { on = "dealt-damage", if = "not free-attacks", do.free_attack = 0 }'
        blows = "attack 19 19 damage 6 6"
        assert under(text).do("attack", "hero", "orc", blows, near="other").other.has == {"dead"}
        assert (
            "nobody left within reach" in under(text).do("attack", "hero", "orc", "attack 19 damage 6").card
        )

    @pytest.mark.parametrize(
        ("passes", "days"), [([{"days": 7}], 7), ([{"hours": 12}] * 2, 1), ([{"hours": 23}], 0)]
    )
    def test_a_day_comes_once_for_each(self, under, passes, days):
        paid = under('features.wage = { on = "day", do.gain = "potions" }')
        for time in passes:
            paid.do("time", **time)
        assert paid.hero.potions == days


class TestSecrets:
    CURSE = """
    counters.taint = { secret = true }
    conditions.marked = {}
    features.curse = { on = "damaged", secret = true, text = "It spreads.", do.inflict = "marked" }
    features.stain = { on = "damaged", do.gain = "taint" }
    """

    def test_players_see_nothing_of_a_secret_rule_or_counter(self, under):
        cursed = under(self.CURSE).do("damage", on="hero", amount=1)
        assert all(word in cursed.card for word in ("spreads", "Marked", "Taint"))
        assert cursed.public == "hero takes 1 damage: 20 → 19 hp."
        cursed.do("status", on="hero")
        assert all(word in cursed.card and word not in cursed.public for word in ("Marked", "Taint"))
