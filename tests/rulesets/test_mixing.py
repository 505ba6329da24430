"""Base games, presets and add-ons together, and with a GM's own files."""

import pytest

from tests.fight import BASES, LIBRARY, Fight
from trollbridge.errors import Refusal
from trollbridge.rulesets import Library

HERO = {"role": "pc", "class": "fighter", "level": 1, "hp": 3}
TABLE = "[tables.fate]\non = ['zero', 'hit-at-zero']\ndice = 'd2'\npurpose = 'fate'\nrows.1-2 = 'Spared.'\n"


def notes(folder):
    return [note for report in Library(folder.path).report() for note in (*report.errors, *report.notes)]


@pytest.mark.parametrize(
    ("ruleset", "addons", "words"),
    [
        (
            "bx",
            ["death-and-dismemberment", "hit-locations"],
            '"death-and-dismemberment" and "hit-locations" both',
        ),
        ("bx", ["natural-20-double", "hit-locations"], "both decide what a critical hit is"),
        ("trollsmyth", ["death-at-minus-10"], '"trollsmyth" comes with the first'),
        ("bx", ["agony"], '"agony" needs "5e"'),
    ],
)
def test_what_cannot_go_together_is_refused_by_name(ruleset, addons, words):
    with pytest.raises(Refusal, match=words):
        LIBRARY.get(ruleset, addons)


def test_an_addon_that_the_rule_set_has_changes_nothing(folder):
    folder.write("rulings.splinter_roles = 'pc'")
    rules = Library(folder.path).get("mine", ["splintered-shields", "death-and-dismemberment"])
    assert rules.rulings.splinter_roles == ("pc",)


def test_a_file_lists_its_addons_and_goes_over_them(folder):
    rules = folder.rules("addons = ['hit-locations']\nrulings.widest_critical = 15", extends="bx")
    assert (rules.rulings.criticals, rules.rulings.widest_critical, rules.addons) == ("range", 15, ())
    folder.write("addons = ['hit-locations']")
    assert "both decide what happens at 0 hit points" in notes(folder)[0]
    folder.write("addons = ['hit-location']")
    assert 'Did you mean "hit-locations"' in notes(folder)[0]


def test_an_addon_goes_over_the_one_that_it_needs_whichever_is_ticked_first(folder):
    folder.write("kind = 'addon'\nneeds = 'reason'\nfeatures.wounds-cost-reason = false", extends="")
    library = Library(folder.path)
    assert "wounds-cost-reason" not in library.get("bx", ["mine", "reason"]).features
    assert notes(folder) == []
    with pytest.raises(Refusal, match='"mine" needs "reason"'):
        library.get("bx", ["mine"])


@pytest.mark.parametrize("ruleset", [*BASES, "trollsmyth", "trollsmyth-5e", "bastards-blade"])
@pytest.mark.parametrize("as_addon", [False, True])
def test_one_key_puts_a_gms_table_in_the_place_at_zero(folder, ruleset, as_addon):
    head = "kind = 'addon'" if as_addon else f"extends = '{ruleset}'"
    folder.write(f"{head}\nreplaces = 'zero'\n{TABLE}", extends="")
    rules = Library(folder.path).get(*((ruleset, ["mine"]) if as_addon else ("mine",)))
    fight = Fight(rules, hero=HERO).do("damage", on="hero", amount=50)
    assert (fight.rolled, list(fight.hero.has), notes(folder)) == ({"fate"}, [], [])


def test_a_gms_table_that_holds_the_place_bars_others(folder):
    folder.write(f"replaces = 'zero'\n{TABLE}")
    with pytest.raises(Refusal, match='"mine" and "death-and-dismemberment"'):
        Library(folder.path).get("mine", ["death-and-dismemberment"])


@pytest.mark.parametrize(
    ("ruleset", "words"),
    [
        ("trollsmyth", "both this and Death & Dismemberment"),
        ("5e", "this and Death saves"),
        ("bx", "dies at 0"),
    ],
)
def test_without_the_key_check_says_what_will_happen(folder, ruleset, words):
    folder.write(TABLE, extends=ruleset)
    (note,) = notes(folder)
    assert words in note
    assert 'replaces = "zero"' in note


def test_without_the_key_both_tables_roll_as_they_always_did(folder):
    fight = Fight(folder.rules(TABLE), hero=HERO).do("damage", on="hero", amount=3, dice="table 5 6")
    assert fight.rolled == {"table", "fate"}


def test_a_gms_file_keeps_an_id_that_has_been_shipped_since(folder):
    folder.write("name = 'Our B/X'\nweapons.sword.damage = '1d12'", "bx")
    folder.write("kind = 'addon'\nrulings.splinter_roles = 'minion'", "splintered-shields", extends="")
    folder.write("", "child", extends="bx")
    library = Library(folder.path)
    assert notes(folder) == []
    assert [library.get(id).weapons["sword"].damage for id in ("bx", "child")] == ["1d12", "1d12"]
    assert library.get("trollsmyth", ["splintered-shields"]).rulings.splinter_roles == ("minion",)
    for id in ("trollsmyth", "labyrinth-lord"):
        assert library.get(id).fingerprint == LIBRARY.get(id).fingerprint


def test_a_file_can_extend_its_shipped_namesake_and_hides_only_its_own_kind(folder):
    folder.write("house.rest_hours = 6", "5e", extends="5e")
    folder.write("kind = 'tables'\n[tables.death-save]\ndice = 1\nrows.1 = 'A'", "hit-locations", extends="")
    rules = Library(folder.path).get("5e", ["hit-locations"])
    assert (rules.house.rest_hours, "hit-location" in rules.tables, notes(folder)) == (6, True, [])


def test_a_files_damage_types_add_to_the_bases(folder):
    rules = folder.rules("damage_types = ['holy', 'fire']")
    assert rules.damage_types == (*LIBRARY.get("trollsmyth").damage_types, "holy")


def test_an_imported_table_can_take_the_place_at_zero(folder, tmp_path):
    (tmp_path / "scars.txt").write_text("1-3 Winded\n4-6 Scarred\n", "utf-8")
    assert "Tick it in Set up" in folder.run("import", tmp_path / "scars.txt", "--at-zero", "--save").stderr
    fight = Fight(Library(folder.path).get("trollsmyth", ["scars"]), hero=HERO)
    assert "Scarred" in fight.do("damage", on="hero", amount=3, dice="table 5").card
    assert ("Dismemberment" in fight.card, notes(folder)) == (False, [])


@pytest.mark.parametrize("rules", LIBRARY.offer().rulesets, ids=lambda rules: rules.value)
def test_set_up_offers_just_the_addons_that_fit(rules):
    for addon in LIBRARY.addons():
        if addon in (*rules.has, *rules.takes):
            assert LIBRARY.get(rules.value, [addon]).addons == (addon,)
        else:
            with pytest.raises(Refusal, match=addon):
                LIBRARY.get(rules.value, [addon])


def test_a_released_files_slot_table_is_its_own(folder):
    rules = folder.rules("slot_tables.cleric = { 2 = [1], 3 = [2] }\nclasses.cleric.slots = 'cleric'")
    assert rules.slot_tables["cleric"] == {2: (1,), 3: (2,)}
