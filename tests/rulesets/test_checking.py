"""Every fault is found on loading, and names its file, its key and the way out."""

# ruff: noqa: E501 - a case reads best on one line

from contextlib import suppress

import pytest

from tests.fight import LIBRARY, Fight
from trollbridge.rulesets import Library
from trollbridge.rulesets.files import FileError
from trollbridge.rulesets.mixing import Misfit

ROWS = "[tables.death-and-dismemberment.rows]\n"
T = "[tables.t]\ndice = 'd2'\n"

FAULTS = [
    ("[wepons.sword]", 'wepons: there is no such key. Did you mean "weapons"?'),
    ("[Rulings]", 'Did you mean "rulings"?'),
    ("weapons.sword.damge = 1", 'weapons.sword.damge: there is no such key. Did you mean "damage"?'),
    ("weapons.Sword.damage = 1", 'weapons.Sword: an id is in small letters, with hyphens for spaces. Write "sword".'),
    ("weapons.sword.damage = '2x'", 'weapons.sword.damage: "2x" cannot be rolled'),
    ("weapons.sword.hands = 3", "weapons.sword.hands: it must be less than or equal to 2 (found 3)."),
    ("weapons.swrod = false", 'no such thing to switch off. Did you mean "sword"?'),
    ("weapons.fists = false", "weapons.fists: every rule set needs this"),
    ("weapons.sling.ammo = 'stone'", 'weapons.sling.ammo: there is no ammunition "stone"'),
    ("weapons.sling.part_of = 'plat'", 'there is no armour "plat". Did you mean "plate"?'),
    ("weapons.sling.doubles_on = 'charging'", 'Did you mean "charge"?'),
    ("weapons.sling.house = 'damge'", 'weapons.sling.house: there is no key "damge"'),
    ("weapons.sling.to_hit_against = { pron = 1 }", 'there is no fact or condition "pron"'),
    ("weapons.sling.on_hit = { row = 2 }", "only work within a table"),
    ("rulings.criticals = 'rang'", 'rulings.criticals: "rang" is not allowed here. Did you mean "range"?'),
    ("rulings.attack_table = 'moldway'", 'Did you mean "moldvay"?'),
    ("attack_tables.mine.fighter = { 1 = 1 }", 'attack_tables.mine: it needs a "monster" column'),
    ("attack_tables.moldvay.fighter = { 9 = 6 }", "these steps replace all the old ones"),
    ("house.default_class = 'bard'", 'there is no class "bard"'),
    ("house.damage_dice = [0, 6]", "damage_dice.1: it must be greater than or equal to 1"),
    ("classes.fighter.saves = false", "the default class needs numbers to save against"),
    ("classes.bard.attacks_as = 'theif'", 'there is no attack column "theif"'),
    ("classes.bard.slots = 'full'", 'there is no slot table "full"'),
    ("classes.bard.saves.breth = { 1 = 9 }", 'Did you mean "breath"?'),
    ("saves = { replace = true }", "at least one kind of save"),
    ("actions.atack = true", 'there is no action "atack". Did you mean "attack"?'),
    ("actions.flow = true", 'there is no action "flow"'),
    ('features.x = { on = "zero", do.inflict = "" }', 'there is no condition ""'),
    ("counters.level = {}", "every token has this already"),
    ("abilities.attack = {}", "there is a button with this id already"),
    ('abilities.pray.costs = "lucc"', 'there is no counter "lucc"'),
    ('abilities.pray.options.gift = { preset = "lots" }', "must be a whole number"),
    ("features.f.unlocks = 'fly'", 'there is no action "fly"'),
    ("conditions.stunned = false", 'rows.7-8.do.then.inflict: there is no condition "stunned"'),
    ("conditions.x.until = 'torniquet'", 'Did you mean "tourniquet"?'),
    ("conditions.x.includes = 'y'", 'conditions.x.includes: there is no condition "y"'),
    ("conditions.x.then.clok = []", 'there is no ending "clok". Did you mean "clock"?'),
    ("conditions.x.lasts = '3 fortnights'", "is not a length of time"),
    ("conditions.x.lasts = '1 turn per levl'", 'Did you mean "level"?'),
    ("conditions.x.changes.atack = 1", 'conditions.x.changes: there is no number "atack". Did you mean "attack"?'),
    (f"{ROWS}11.do = {{ inflict = 'stuned' }}", 'rows.11.do.inflict: there is no condition "stuned". Did you mean "stunned"?'),
    (f"{ROWS}11.do = [{{ say = 'a' }}, {{ inflict = 'prone', last = 1 }}]", 'rows.11.do.2.last: there is no such key. Did you mean "lasts"?'),
    (f"{ROWS}11.do = {{ if = 'helmet', then = {{ drop = 'wepon' }} }}", 'rows.11.do.then.drop: "wepon" is not allowed here. Did you mean "weapon"?'),
    (f"{ROWS}11.do = {{ inflct = 'prone' }}", 'rows.11.do: "inflct" is not an effect. Did you mean "inflict"?'),
    (f"{ROWS}11.do = {{ if = 'helm' }}", 'Did you mean "helmet"?'),
    (f"{ROWS}11.do = {{ save = 'deth' }}", 'Did you mean "death"?'),
    (f"{ROWS}11.do = {{ table = 'broken-bones' }}", 'Did you mean "broken-bone"?'),
    (f"{ROWS}11.do = {{ damage = {{ per = 'lvl' }} }}", 'rows.11.do.damage.per: there is no fact or condition "lvl"'),
    (f"{ROWS}11.do = {{ shift = 1 }}", "shift only works in the do of a row that has cells"),
    (f"{ROWS}11.do = {{ inflict = 'prone', then.stand = {{ row = 3 }} }}", "only work within a table"),
    (f"{ROWS}11.cells.max = 'A'", "the table has no such column"),
    (f"{ROWS}eleven = 'A'", "rows.eleven: a row is named by its numbers"),
    (f"{ROWS}9-10 = 'A'\n'10,11' = 'B'", 'rows "9-10" and "10,11" overlap at 10'),
    (f"{ROWS}9 = false", "there is a gap: no row has 9."),
    (f"{T}rows.1 = 'A'", "tables.t.rows: there is a gap: no row has 2."),
    (f"{T}rows.1-2.do = {{ row = 5 }}", "the table has no row 5"),
    (f"{T}rows.1-2 = 'A'\non = 'zreo'", 'tables.t.on: there is no moment "zreo". Did you mean "zero"?'),
    (f"{T}rows.1-2 = 'A'\ncolumns = ['a', 'b']\ncolumns_by = 'd6'", "one result for each of the 2 columns"),
    ("[tables.t]\ndice = '2d'\nrows.1 = 'A'", 'tables.t.dice: "2d" cannot be rolled'),
    ("[tables.death-and-dismembermnt.rows]\n3 = 'A'", 'Did you mean "death-and-dismemberment"?'),
    (f"{T}rows.1-2.do = {{ table = 't' }}", 'an endless loop: a roll of 1, 2 leads round "t"'),
    (f"{T}rows.1-2 = 'A'\ndo = {{ table = 't' }}", "an endless loop"),
    (f"{T}rows.1.do = {{ row = 2 }}\nrows.2.do = {{ row = 1 }}", "an endless loop"),
    (f"{T}rows.1 = 'A'\nrows.2.do = {{ table = 't', dice = 2 }}", "an endless loop: a roll of 2"),
    (f"{T}rows.1-2.do.table = 'u'\n[tables.u]\ndice = 1\nrows.1.do.table = 't'", 'leads round "t" and "u"'),
    ("[tables.t]\ndice = 1\n" + "".join(f"rows.{n} = 'A'\n" for n in range(1001)), "more than 1,000 rows"),
    ("format = 3\nshiny = true", "format: the file's format is newer than 2"),
    ("kind = 'addon'", "Remove either kind or extends"),
    ("name = “Mine”", "line 2: 'name = “Mine”' is not valid TOML (Invalid value). Use straight quotes"),
    ("name = 'a'\nname = 'b'", "may be given only once"),
    ("credit = '''half a", "The file ends too soon"),
    ("xp = " + "[" * 5000, "nest more than 32 deep"),
    ("a." * 40 + "b = 1", "nest more than 32 deep"),
    ("#" * 1_000_001, "larger than 1,000,000 bytes"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=lambda text: text[-40:])
def test_faults(folder, text, message):
    with pytest.raises(FileError) as raised:
        folder.rules(text)
    assert raised.value.path.name == "mine.toml"
    assert message in "\n".join(map(str, raised.value.faults))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a", "", "extends: this key is missing"),
        ("a", "extends = 'trolsmyth'", 'there is no rule set "trolsmyth". Did you mean "trollsmyth"?'),
        ("a", "extends = 'a'", "a extends a, with no shipped rule set in reach"),
        ("a", "ruleset = 'trollsmyth'\n[tokens]", "this is a scenario"),
        ("trollsmyth", "extends = 'trollsmyth'", "Rename it, say to my-trollsmyth.toml"),
        ("a", "kind = 'addon'\nconditions.x.includes = 'y'", 'there is no condition "y"'),
        ("a", f"kind = 'tables'\n{T}on = 'zero'\nrows.1-2 = 'A'", 'Replace kind = "tables" with'),
        ("a", f"kind = 'tables'\n{T}rows.1 = 'A'", "no row has 2"),
        ("a", "kind = 'tables'\n[tables.broken-bone]\ndice = 1\nrows.1 = 'A'", "death-and-dismemberment.toml has a table with this id"),
    ],
)  # fmt: skip
def test_check_names_the_file_and_exits_with_2(folder, name, text, message):
    path = folder.write(text, name, extends="")
    for run in (folder.run("check"), folder.run("check", path)):
        assert run.exit_code == 2
        assert f"{path}: cannot be used" in run.stderr
        assert message in run.stderr


def test_check_lists_every_fault_and_blames_only_the_file_at_fault(folder):
    folder.write("weapons.bow.damage = 'x'\nweapons.sling.hand = 1", "parent")
    folder.write("weapons.bow.initiative = 1", "child", extends="parent")
    child, parent = Library(folder.path).report()
    assert child.errors == ["extends: it waits for parent.toml to be put right."]
    assert [error.split(":")[0] for error in parent.errors] == ["weapons.sling.hand", "weapons.bow.damage"]


def test_a_shipped_addon_is_not_blamed_for_what_a_file_removed(folder):
    path = folder.write("conditions.afflicted = false")
    with pytest.raises(FileError, match='"reason" does not fit') as raised:
        Library(folder.path).get("mine", ["reason"])
    assert raised.value.path == path


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("weapons.swrod.damage = 1", 'this adds a new entry. To change "sword"'),
        (f"{T}rows.1-2 = 'A'\nrows.3 = 'B'", "1d2 cannot roll 3"),
        (f"{T}rows.1 = 'A'\nrows.2.do.table = 't'", "some rolls lead back to this table"),
        (f"{T}rows.1-2 = 'A'\non = 'critical'", "no hit is critical"),
        ("spells.zap.levels.magic-usr = 1", 'there is no class "magic-usr". Did you mean "magic-user"?'),
        ("features.brave.for = 'class-figther'", 'there is no class "figther". Did you mean "fighter"?'),
    ],
)
def test_notes_do_not_stop_a_file(folder, text, note):
    folder.write(text)
    run = folder.run("check")
    assert run.exit_code == 0
    assert note in run.stdout


def test_check_reads_profiles(folder):
    profiles = folder.path / "profiles" / "foundry"
    profiles.mkdir(parents=True)
    (profiles / "ose.toml").write_text("feilds = 1", "utf-8")
    run = folder.run("check")
    assert run.exit_code == 2
    assert "feilds" in run.stderr


@pytest.mark.parametrize("id", LIBRARY.ids())
def test_the_shipped_rules_pass_the_same_checks(folder, id):
    folder.write("", extends=id)
    library = Library(folder.path)
    for addon in library.addons():
        with suppress(Misfit):
            assert library.get("mine", [addon]).addons == (addon,)
    assert [(report.errors, report.notes) for report in library.report()] == [((), [])]


def test_a_feature_can_grant_a_trait(folder):
    rules = folder.rules('features.cursed.grants = "disadvantage"')
    assert "2d20kl" in Fight(rules, hero={"role": "pc"}, orc={}).do("attack", "hero", "orc").card


def test_all_of_a_files_mistakes_come_at_once(folder):
    folder.write(
        """
        weapns.club.damage = "1d4"
        weapons.bow.damage = "lots"
        conditions.winded = { lasts = "a while", until = "nap" }
        features.cursed = { on = "zreo", do = [{ inflict = "winded", tiems = 2 }, { roll = 3 }, { cure = "stuned" }] }
        tables.gappy = { dice = "1d4", rows.1 = "One" }
        tables.broken = { dice = "2d", rows.1 = "One" }
        tables.endless = { dice = 1, rows.1.do = { table = "endless" } }
        features.fine = { on = "zero", do = { table = "broken" } }
        """
    )
    [report] = Library(folder.path).report()
    assert sorted(error.partition(":")[0] for error in report.errors) == [
        "conditions.winded.lasts",
        "conditions.winded.until",
        "features.cursed.do.1.tiems",
        "features.cursed.do.2",
        "features.cursed.do.3.cure",
        "features.cursed.on",
        "tables.broken.dice",
        "tables.endless.rows",
        "tables.gappy.rows",
        "weapns",
        "weapons.bow.damage",
    ]


@pytest.mark.parametrize(
    ("name", "advice"), [("fighter", "That is a class."), ("plate", "That is an armour.")]
)
def test_no_name_is_suggested_that_could_not_be_meant(folder, name, advice):
    with pytest.raises(FileError) as raised:
        folder.rules(
            f'features.x = {{ on = "zero", do = {{ inflict = "{name}" }} }}', extends="bastards-blade"
        )
    assert advice in str(raised.value)
    assert "Did you mean" not in str(raised.value)
