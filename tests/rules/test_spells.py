"""Cast, Turn undead and the dungeon turn. What each shipped spell does is in examples/scenarios/spells."""

import tomllib
from pathlib import Path

import pytest

from tests.fight import LIBRARY, Fight
from tests.game import Game, refusal, text_of
from trollbridge.errors import Refusal
from trollbridge.rules import shortcuts_of
from trollbridge.rulesets import Library
from trollbridge.vtt.protocol.forms import choices_of

MAGE = {"role": "pc", "class": "magic-user", "level": 5, "hp": 12}
PRIEST = {"role": "pc", "class": "cleric", "level": 7, "hp": 20}
KNIGHT = {"role": "pc", "class": "fighter", "level": 3, "hp": 20}
ORC = {"hd": 1, "hp": 30, "ac": 6}


def fight(ruleset="bx", **tokens):
    return Fight(ruleset, **{"mage": MAGE, "priest": PRIEST, "knight": KNIGHT, "orc": ORC} | tokens)


def house_rules(folder, text, head='format = 2\nextends = "bx"\n'):
    (folder / "mine.toml").write_text(head + text, "utf-8")
    return Library(folder).get("mine")


@pytest.mark.parametrize("ruleset", LIBRARY.ids())
def test_every_shipped_spell_is_cast_in_some_scenario(ruleset):
    files = (Path(__file__).parents[2] / "examples" / "scenarios" / "spells").glob("*.toml")
    steps = [step for file in files for step in tomllib.loads(file.read_text("utf-8"))["steps"]]
    cast = {step["options"]["spell"] for step in steps if step["action"] == "cast"}
    assert set() < set(LIBRARY.get(ruleset).spells) <= cast


class TestSlots:
    def test_status_shows_them_before_any_is_spent(self):
        assert "slots 2/2/1" in fight().do("status", on="mage").card

    def test_they_come_from_the_class_table_and_back_with_a_rest(self):
        cast = fight().do("cast", "mage", "orc", spell="Magic Missile")
        assert cast.mage.slots == (1, 2, 1)
        assert cast.do("rest").mage.slots == (2, 2, 1)

    def test_a_monster_with_slots_casts_any_spell_and_regains_those_it_came_with(self):
        shaman = fight(shaman=ORC | {"slots": [2]})
        shaman.do("cast", "shaman", "orc", spell="cure-light-wounds").do("cast", "shaman", spell="shield")
        assert shaman.shaman.slots == (0,)
        assert shaman.do("rest").shaman.slots == (2,)

    def test_an_elf_casts_as_a_magic_user(self):
        elf = fight(elf=MAGE | {"class": "elf", "level": 1})
        with pytest.raises(Refusal, match="not on elf's list"):
            elf.do("cast", "elf", spell="cure-light-wounds")
        assert elf.do("cast", "elf", spell="shield").elf.slots == (0,)

    def test_a_warlocks_higher_slot_serves(self):
        warlock = fight("trollsmyth-5e", hex={"role": "pc", "class": "warlock", "level": 7, "hp": 30})
        assert warlock.do("cast", "hex", "orc", spell="fear").hex.slots == (0, 0, 0, 1)

    @pytest.mark.parametrize(
        ("actor", "on", "options", "words"),
        [
            ("knight", "orc", {"spell": "sleep"}, "no level 1 slot"),
            ("knight", "orc", {}, "no slot left"),
            ("priest", "orc", {"spell": "sleep"}, "not on priest's list"),
            ("mage", "orc", {"spell": "hold-monster"}, "no level 5 slot"),
            ("mage", "orc", {"spell": "sleep", "level": 2}, "cannot be cast at level 2"),
            ("mage", "orc", {"spell": "fierball"}, 'Did you mean "fireball"'),
            ("mage", "", {"spell": "fireball"}, "needs a target"),
            ("priest", "orc knight", {"spell": "cure-light-wounds"}, "takes one target"),
            ("mage", "orc", {"spell": "sleep", "name": "Knock"}, "two spells"),
            ("mage", "orc", {"spell": "sleep", "lasts": "1 hour"}, "its own duration"),
            ("mage", "orc", {"name": "Slow", "level": 3, "lasts": "hp rounds"}, "Write how long"),
            ("mage", "orc", {"name": "Slow", "level": 3, "lasts": "a while"}, "not a length of time"),
            ("mage", "orc", {"item": "wand"}, "Which spell is in the wand"),
        ],
    )
    def test_refusals(self, actor, on, options, words):
        with pytest.raises(Refusal, match=words):
            fight().do("cast", actor, on, **options)

    def test_the_gm_can_allow_what_no_slot_covers(self):
        assert fight().do("cast", "knight", "orc", "damage 1", spell="magic-missile", force=True).orc.hp == 28

    def test_nothing_is_spent_if_the_gm_says_it_is_out_of_range(self):
        held = fight().do("cast", "mage", "orc", answers={"range": "no"}, spell="sleep", distance=300)
        assert not held.result.after

    def test_the_first_targets_distance_is_not_taken_for_the_next_ones(self):
        cast = fight(corpse=ORC | {"conditions": ["dead"]})
        assert cast.do("cast", "mage", "corpse orc", spell="sleep", distance=300).asked == []


class TestWhatCanBeCast:
    def test_with_no_spell_picked_the_caster_is_asked(self):
        cast = fight(mage=MAGE | {"slots": [0, 1]}).do("cast", "mage", "orc", answers={"spell": "web"})
        labels = [choice.label for choice in cast.questions[0].choices]
        assert labels == ["Invisibility (level 2)", "Web (level 2)", "None"]
        assert "webbed" in cast.orc.has

    def test_and_may_think_better_of_it(self):
        assert not fight().do("cast", "mage", "orc").result.after

    def test_the_form_narrows_to_its_caster(self):
        spent = fight(mage=MAGE | {"slots": [0, 1]})
        choices = choices_of(spent.rules, spent.tokens["mage"])["cast"]["spell"]
        assert [choice.value for choice in choices] == ["", "invisibility", "web"]

    def test_a_tokens_buttons_outlast_its_slots(self):
        spent = fight(mage=MAGE | {"level": 1, "slots": [0]})
        assert {"spell": "sleep"} in [
            each.options for each in shortcuts_of(spent.rules, spent.tokens["mage"])
        ]
        assert "cast" not in {each.action for each in shortcuts_of(spent.rules, spent.tokens["knight"])}


class TestWithNoSlot:
    def test_a_scroll_is_cast_at_the_lowest_level_that_could(self):
        read = fight().do(
            "cast", "knight", "orc", "damage 1 1 1 1 1; save 1", spell="fireball", item="scroll"
        )
        assert (read.orc.hp, read.knight.slots) == (25, ())

    def test_a_wand_has_its_own_level(self):
        zapped = fight().do("cast", "mage", "orc", "save 1", spell="fireball", item="wand", caster_level=6)
        assert "6d6" in zapped.card
        assert "mage" not in zapped.result.after

    def test_a_potion_is_for_whoever_drinks_it(self):
        assert "hasted" in fight().do("cast", "knight", spell="haste", item="potion").knight.has

    def test_a_players_cast_does_not_wait_but_a_claimed_scroll_does(self):
        game = Game(ruleset="bx")
        mage, orc = game.add("Mage", MAGE, owners=["ann"]), game.add("Orc", ORC)
        spell = {"spell": "magic-missile"}
        assert game.click("cast", orc, actor=mage, user="ann", options=spell)[0].kind == "result"
        (asked,) = game.click("cast", orc, actor=mage, user="ann", options=spell | {"item": "scroll"})
        assert "claims Magic Missile from a scroll" in text_of([asked])
        assert all(button.gm_only for button in asked.buttons)


class TestByName:
    def test_it_spends_its_slot_and_leaves_its_clock(self):
        flying = fight().do("cast", "mage", name="Fly", level=3, lasts="1 turn per level")
        assert flying.mage.slots == (2, 2, 0)
        assert "mage: Fly (for 5 turns)" in flying.card
        assert not flying.do("time", turns=5).mage.has

    def test_its_name_stays_text(self):
        assert "orc: {hp} (" in fight().do("cast", "mage", "orc", name="{hp}", level=1, lasts="1 turn").card


class TestWhatItMeets:
    def test_a_shield_halves_a_fireball_and_the_table_follows(self):
        burnt = fight("trollsmyth", knight=KNIGHT | {"shield": True, "hp": 10})
        dice = "damage 4 4 4 4 4; save 1; table 5 5"
        burnt.do("cast", "mage", "knight", dice, answers={"splinter": "yes"}, spell="fireball")
        assert (burnt.knight.hp, burnt.knight.shield, burnt.knight.has) == (0, False, {"prone"})

    def test_resistance_and_immunity(self):
        met = fight(imp=ORC | {"resistant": "fire"}, golem=ORC | {"immune": "magic-missile"})
        assert met.do("cast", "mage", "imp", "damage 2 2 2 2 2; save 1", spell="fireball").imp.hp == 25
        assert met.do("cast", "mage", "golem", spell="magic-missile").golem.hp == 30

    def test_resist_fire_helps_the_save_against_a_fireball(self):
        warded = fight().do("cast", "priest", "knight", spell="resist-fire")
        assert (
            warded.do("cast", "mage", "knight", "damage 3 3 3 3 4; save 14", spell="fireball").knight.hp == 17
        )

    def test_low_reason_raises_the_casters_level(self):
        mad = Fight("trollsmyth", ["reason"], mage=MAGE | {"reason": 0, "max_reason": 9}, orc=ORC)
        assert "7d6" in mad.do("cast", "mage", "orc", spell="fireball").card

    def test_a_stump_can_be_left_bleeding(self):
        maimed = fight("trollsmyth").do("damage", on="knight", amount=20, dice="table 2 2")
        maimed.do("cast", "priest", "knight", "amount 1 1", {"stump": "no"}, spell="cure-serious-wounds")
        assert maimed.knight.hp == 4
        assert "dying" in maimed.knight.has

    def test_a_cure_for_blindness_gives_no_eyes_back(self):
        blind = fight("trollsmyth-5e", knight=KNIGHT | {"conditions": ["eyeless"]})
        assert "eyeless" in blind.do("cast", "priest", "knight", spell="lesser-restoration").knight.has

    def test_one_undo_takes_it_all_back(self):
        game = Game(ruleset="bx")
        addresses = mage, *orcs = game.add("Mage", MAGE), game.add("Orc 1", ORC), game.add("Orc 2", ORC)
        before = list(map(game.token, addresses))
        game.click("cast", *orcs, actor=mage, options={"spell": "sleep"})
        assert "asleep" in game.conditions(orcs[1])
        game.click("undo")
        assert list(map(game.token, addresses)) == before

    def test_players_learn_nothing_of_an_unseen_caster_or_victim(self):
        game = Game(ruleset="bx")
        knight, mage = game.add("Knight", KNIGHT), game.add("Lurker", MAGE, role="boss")
        imp = game.add("Imp", ORC)
        for address in (mage, imp):
            game.table.edit(address, visible=False)
        (card,) = game.click("cast", knight, imp, actor=mage, options={"spell": "sleep"}, dice="amount 8 8")
        assert "Knight" in card.public
        assert not any(word in card.public for word in ("Lurker", "Imp", "2d8", "slots"))


class TestTurning:
    @pytest.mark.parametrize(
        ("level", "monster", "roll", "fate"),
        [
            (1, "skeleton", "3 3", set()),
            (1, "skeleton", "3 4", {"turned"}),
            (1, "ghoul", "5 5", set()),
            (1, "ghoul", "5 6", {"turned"}),
            (1, "wight", "6 6", set()),
            (3, "skeleton", "1 1", {"turned"}),
            (4, "skeleton", "1 1", {"dead"}),
            (6, "wight", "1 1", {"turned"}),
            (7, "wight", "1 1", {"dead"}),
            (14, "troll", "6 6", set()),
        ],
    )
    def test_the_table(self, level, monster, roll, fate):
        turning = fight(priest=PRIEST | {"level": level}, foe={"monster": monster})
        assert turning.do("turn-undead", "priest", "foe", f"turning {roll}").foe.has == fate

    def test_it_takes_the_weakest_first_and_always_one(self):
        crypt = fight(wight={"monster": "wight"}, bones={"monster": "skeleton"})
        crypt.do("turn-undead", "priest", "wight bones", "amount 1 2")
        assert (crypt.wight.has, crypt.bones.has) == (set(), {"dead"})
        assert crypt.do("turn-undead", "priest", "wight", "amount 1 1").wight.has == {"dead"}

    def test_it_is_for_clerics(self):
        with pytest.raises(Refusal, match="does not have Turn undead"):
            fight().do("turn-undead", "mage", "orc")


class TestForWhatNoRuleCovers:
    @pytest.mark.parametrize("box", ["name", "condition"])
    def test_add_wound_takes_any_name_with_a_duration(self, box):
        itching = fight().do("add-wound", on="orc", lasts="2 rounds", **{box: "Itching powder"})
        assert itching.card == "orc: Itching powder (for 2 rounds)."
        assert not itching.do("time", rounds=2).orc.has

    @pytest.mark.parametrize(
        "options", [{"condition": "paralised", "lasts": "1 turn"}, {"condition": "itch"}]
    )
    def test_but_not_a_slip_of_the_pen(self, options):
        with pytest.raises(Refusal, match="There is no wound"):
            fight().do("add-wound", on="orc", **options)

    def test_a_failed_save_applies_a_condition(self):
        gassed = fight().do("save", on="orc knight", dice="save 1 20", condition="blinded", lasts="1 turn")
        assert (gassed.orc.has, gassed.knight.has) == ({"blinded"}, set())

    def test_which_only_the_gm_may_ask_for(self):
        with pytest.raises(Refusal, match="Only the GM"):
            fight().do("save", on="orc", condition="dead", gm=False)


CAVES = '[tables.caves]\ndice = "1d2"\nrows = { 1 = "2d4 goblins", 2 = "A bear" }\n'


class TestDungeonTurn:
    def test_the_players_cannot_tell_whether_anything_comes(self):
        delve = fight()
        told = {delve.do("dungeon-turn", dice=dice).public for dice in ("", "chance 1", "", "chance 6")}
        assert told == {"Time passes: 1 turn."}

    def test_the_chosen_table_is_remembered(self, tmp_path):
        delve = fight(house_rules(tmp_path, CAVES)).do("dungeon-turn", table="caves")
        assert "A bear" in delve.do("dungeon-turn", dice="chance 1; table 2").card
        assert "bear" not in delve.public
        assert "table" not in delve.do("dungeon-turn", dice="chance 1", chance=1, table="no-table").rolled

    def test_a_rule_file_sets_the_check(self, tmp_path):
        rules = house_rules(tmp_path, f'[wandering]\nchance = 2\nevery = 1\ntable = "caves"\n{CAVES}')
        assert "goblins" in fight(rules).do("dungeon-turn", dice="chance 2; table 1").card

    @pytest.mark.parametrize("ruleset", ["bx", "5e"])
    def test_a_torch_warns_a_turn_before_it_goes_out(self, ruleset):
        delve = fight(ruleset).do("light-source", "knight")
        warned = ["Torch will end" in delve.do("dungeon-turn").public for _ in range(6)]
        assert warned == [False] * 4 + [True, False]
        assert not delve.knight.has

    def test_an_undone_turn_is_not_counted(self):
        game = Game(ruleset="bx")
        company = (game.add("Knight", KNIGHT),)
        game.click("dungeon-turn", company=company)
        game.click("undo")
        assert "Turn 1:" in text_of(game.click("dungeon-turn", company=company))

    def test_it_is_the_gms(self):
        assert "Only the GM" in refusal(Game(ruleset="bx").click("dungeon-turn", user="ann"))


class TestHouseRules:
    def test_the_manuals_spell(self, tmp_path):
        manual = (Path(__file__).parents[2] / "docs" / "spells.md").read_text("utf-8")
        text = next(block for block in manual.split("```toml\n") if "[spells.ice-storm]" in block)
        rules = house_rules(tmp_path, text.partition("```")[0], head="")
        iced = fight(rules, mage=MAGE | {"level": 7})
        assert iced.do("cast", "mage", "orc", "damage 1 1 1 1 1; save 1", spell="ice storm").orc.hp == 25

    def test_an_ability_can_use_a_spell(self, tmp_path):
        rules = house_rules(
            tmp_path, '[abilities.salve]\ntargets = "one"\ndo = { use = "cure-light-wounds" }'
        )
        assert fight(rules, orc=ORC | {"max_hp": 40}).do("salve", "knight", "orc", "amount 2").orc.hp == 33

    @pytest.mark.parametrize(
        "text",
        [
            "[conditions]\npoisoned = false\nfrightened = false",
            "[treatments]\ncure-serious-wounds = false\n[conditions.bleeding-out]\nuntil = []",
            "[classes]\ncleric = false",
            "[weapons]\nreplace = true\nfists = {}\nnatural = {}\nstaff = { hands = 2 }",
        ],
    )
    def test_a_released_file_may_still_remove_what_spells_now_name(self, tmp_path, text):
        rules = house_rules(tmp_path, text, head='extends = "trollsmyth"\n')
        assert (
            fight(rules, priest=KNIGHT).do("cast", "mage", "orc", "damage 1", spell="magic-missile").orc.hp
            == 28
        )

    def test_a_released_files_own_ids_stay_its_own(self, tmp_path):
        text = '[conditions.blessed]\nchanges = { ac = 1 }\n[weapons.burning-oil]\ndamage = "2d4"'
        rules = house_rules(tmp_path, text, head='extends = "trollsmyth"\n')
        assert (list(rules.conditions["blessed"].changes), rules.weapons["burning-oil"].on_hit) == (
            ["ac"],
            (),
        )
