"""A file changes only what it names."""

import pytest

from tests.fight import LIBRARY, Fight
from trollbridge.errors import Refusal
from trollbridge.rulesets import Library

TABLE = "death-and-dismemberment"
ROWS = f"[tables.{TABLE}.rows]\n"
SHIPPED = LIBRARY.get("trollsmyth")
OLD = SHIPPED.tables[TABLE].rows
HERO = {"role": "pc", "class": "fighter", "level": 1, "hp": 3, "max_hp": 8, "weapon": "sword"}


def test_a_file_that_names_nothing_changes_nothing(folder):
    rules = folder.rules("")
    assert (rules.id, rules.name) == ("mine", "Mine")
    assert rules.model_dump(exclude={"id", "name"}) == SHIPPED.model_dump(exclude={"id", "name"})


def test_other_keys_stay(folder):
    rules = folder.rules("rulings.natural_1_misses = false\nweapons.dagger.damage = 'D4'")
    assert rules.rulings == SHIPPED.rulings.but(natural_1_misses=False)
    assert rules.weapons == {**SHIPPED.weapons, "dagger": SHIPPED.weapons["dagger"].but(damage="1d4")}


@pytest.mark.parametrize("key", ["7-8", "7,8", "7 or 8", "07–08", "7 TO 8"])
def test_a_row_goes_by_its_numbers(folder, key):
    rows = folder.rules(f'{ROWS}"{key}".text = "Stars."').tables[TABLE].rows
    assert rows == {**OLD, "7-8": OLD["7-8"].but(text="Stars.")}


def test_one_number_is_carved_out_of_a_range(folder):
    rows = folder.rules(f'{ROWS}7.text = "Stars."\n14 = "Fine."').tables[TABLE].rows
    assert (rows["7"], rows["8"]) == (OLD["7-8"].but(text="Stars."), OLD["7-8"])
    assert rows["12-13"] == rows["15+"] == OLD["12+"]
    assert (rows["14"].text, rows["14"].do) == ("Fine.", ())


def test_a_row_over_several_starts_from_nothing(folder):
    rows = folder.rules(f'{ROWS}8-10.text = "Dazed."').tables[TABLE].rows
    assert list(rows) == ["2 or less", "3", "4", "5-6", "7", "8-10", "11", "12+"]
    assert rows["8-10"].do == ()


def test_effects_and_amounts_are_replaced_whole(folder):
    folder.write("kind = 'addon'\ntables.afflictions.dice = { roll = '1d8' }", "later", extends="")
    rules = folder.rules(
        f"{ROWS}3.do = {{ inflict = 'prone' }}\n[conditions.adrenaline.then]\nend-fight = {{ say = 'Phew.' }}"
    )
    [effect] = rules.tables[TABLE].rows["3"].do
    assert (effect.inflict, effect.lasts) == ("prone", None)
    assert [each.say for each in rules.conditions["adrenaline"].then["end-fight"]] == ["Phew."]
    assert Library(folder.path).get("mine", ["reason", "later"]).tables["afflictions"].dice.plus == {}


def test_one_cell_changes(folder):
    rules = folder.rules("tables.hit-location.rows.5.cells.min = 'Winded.'", extends="bastards-blade")
    old = LIBRARY.get("bastards-blade").tables["hit-location"].rows["5"].cells
    cells = rules.tables["hit-location"].rows["5"].cells
    assert (cells["min"].text, cells["min"].do, cells["max"]) == ("Winded.", (), old["max"])


def test_steps_are_replaced_whole(folder):
    rules = folder.rules("attack_tables.moldvay.fighter = { 1 = 1, 5 = 3 }")
    assert rules.attack_tables["moldvay"]["fighter"] == {1: 1, 5: 3}
    assert rules.attack_tables["moldvay"]["cleric"] == SHIPPED.attack_tables["moldvay"]["cleric"]


def test_a_whole_table_is_replaced(folder):
    table = folder.rules(f"[tables.{TABLE}]\nreplace = true\ndice = 'd2'\nrows.1-2 = 'Ow.'").tables[TABLE]
    assert (list(table.rows), table.on) == (["1-2"], ())


@pytest.mark.parametrize(
    "text", [f"tables.{TABLE}.on = []", f"tables.{TABLE}.on = false", f"tables.{TABLE} = false"]
)
def test_a_trigger_is_switched_off(folder, text):
    fight = Fight(folder.rules(text), hero=HERO).do("damage", on="hero", amount=9)
    assert (fight.hero.hp, fight.rolled) == (0, set())


def test_false_removes_an_entry_or_a_key_and_sets_a_flag(folder):
    rules = folder.rules("weapons.bow = false\nconditions.stunned.lasts = false\nactions.morale = false")
    assert "bow" not in rules.weapons
    assert (rules.conditions["stunned"].lasts, rules.actions["morale"]) == (None, False)


def test_files_extend_files_and_take_addons(folder):
    folder.write("house.rest_hours = 6", "Base Rules")
    folder.write("house.default_dc = 12", extends="Base Rules.toml")
    library = Library(folder.path)
    rules = library.get("mine", ["reason"])
    assert (rules.house.rest_hours, rules.house.default_dc, rules.addons) == (6, 12, ("reason",))
    assert library.lineage("mine") == ["mine", "base-rules", "trollsmyth", "bx", "old-school", "common"]


@pytest.mark.parametrize("name", ["Mine.TOML", "mine.toml.txt"])
def test_a_file_as_windows_saves_it(folder, name):
    (folder.path / name).write_bytes('\ufeffextends = "Trollsmyth"\r\n\r\nname = "Épée"\r\n'.encode())
    assert Library(folder.path).get("MINE").name == "Épée"


def test_a_wound_outlives_its_rule(folder):
    condition = (
        "[conditions.winded]\nchanges.str = -3\nlasts = '2 rounds'\nthen.clock = { table = 'after' }\n"
    )
    table = "[tables.after]\ndice = 1\nrows.1 = 'Better.'\n"
    fight = Fight(folder.rules(f"{condition}{table}{ROWS}11.do = {{ inflict = 'winded' }}"), hero=HERO)
    fight.do("damage", on="hero", amount=3, dice="table 5 6")
    fight.rules = folder.rules("")
    assert fight.hero.str == 7
    assert "Winded" in fight.do("status", on="hero").card
    assert fight.do("time", on="hero", rounds=2).hero.str == 10


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d4+9 weeks, 1D6damage", ["2d4+9", "1d6"]),
        ("1d4+1d6 feet", ["1d4+1d6"]),
        ("1d6 x 1,000 gp", ["1d6*1000"]),
        ("Odd2, d0", []),
    ],
)
def test_dice_in_text_are_rolled(folder, text, dice):
    fight = Fight(folder.rules(f"[tables.t]\ndice = 1\nrows.1 = '{text}'"), hero=HERO)
    rolls = fight.do("roll-table", on="hero", table="t").result.rolls
    assert [str(each.roll.expression) for each in rolls if each.purpose == "text"] == dice


def test_tables_for_every_campaign_can_be_given_a_trigger_elsewhere(folder):
    folder.write("kind = 'tables'\n[tables.oops]\ndice = 'd2'\nrows.1-2 = 'Oops.'", "pasted", extends="")
    assert "fumble" in folder.rules("tables.oops.on = 'fumble'").triggering_moments
    library = Library(folder.path)
    assert "pasted" not in library.ids() + library.addons()
    assert all("oops" in library.get(id).tables for id in library.ids())


def test_a_broken_file_never_gives_other_rules(folder):
    folder.write("[weapons")
    folder.write("", "child", extends="mine")
    library = Library(folder.path)
    for id in ("mine", "child"):
        with pytest.raises(Refusal, match=r"mine\.toml: line 2"):
            library.get(id)
    assert library.get("trollsmyth").fingerprint == SHIPPED.fingerprint
