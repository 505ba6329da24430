"""The worked examples of the pages on house rules, pasted tables and dice."""

import re

import pytest
from click.testing import CliRunner

from tests.fight import Fight
from tests.manual.pages import blocks, page
from trollbridge.cli import main
from trollbridge.dice import parse, read_faces
from trollbridge.rulesets import Library

KNIGHT = {"role": "pc", "class": "fighter", "level": 3, "hp": 4, "weapon": "sword"}
OGRE = {"hd": "4+1", "hp": 19, "ac": 5, "damage": "1d10"}


@pytest.fixture
def example(tmp_path):
    """Saves the page's rule file that has these words in it."""

    def example(words):
        (text,) = [block for block in blocks("house-rules", "toml") if words in block]
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        library = Library(tmp_path)
        return library.get("bx", ["mine"]) if 'kind = "addon"' in text else library.get("mine")

    return example


def felled(rules, dice, **knight):
    return Fight(rules, knight=KNIGHT | knight).do("damage", on="knight", dice=dice, amount=6)


def test_changing_a_row(example):
    assert felled(example("You drop your weapon"), "table 5 6").knight.weapon != "sword"

    rules = example("Seeing stars")
    seven, eight = felled(rules, "table 3 4"), felled(rules, "table 4 4")
    assert "Seeing stars" in seven.card and "Seeing stars" not in eight.card
    assert seven.knight.has == eight.knight.has == {"unconscious"}
    assert not felled(rules, "table 4 5").knight.has
    assert "1d6 [2]" in felled(rules, "table 5 5; text 2").card


def test_changing_anything_else(example):
    rules = example("billhook")
    fight = Fight(rules, knight=KNIGHT | {"weapon": "dagger"}, ogre=OGRE)
    assert "1d4 [3]" in fight.do("attack", "knight", "ogre", "attack 18; damage 3", thrown=True).card
    assert "billhook" in rules.weapons and "crossbow" not in rules.weapons


def test_writing_a_table(example):
    fight = felled(example("tables.wounds"), "table 3; duration 2", con=13)
    assert "= 4. Winded." in fight.card
    assert fight.knight.has == {"winded"}


def test_adding_a_counter(example):
    assert "Luck 3/3" in Fight(example("counters.luck"), knight=KNIGHT).do("status").card


def test_adding_a_button(example):
    orc = {"hd": 1, "hp": 20}
    fight = Fight(example("smite"), cleric={"role": "pc", "class": "cleric", "level": 3}, a=orc, b=orc)
    fight.do("smite", "cleric", "a b", "damage 2 3 3; save 20 1")
    assert (fight.cleric.faith, fight.a.hp, fight.b.hp) == (2, 16, 12)


def test_changing_a_number(example):
    dwarf, archer = KNIGHT | {"class": "dwarf", "move": 20, "ac": 5}, {"hd": 1, "weapon": "bow"}
    fight = Fight(example("warded"), dwarf=dwarf, ogre=OGRE, archer=archer)
    assert "+1 giant killer" in fight.do("attack", "dwarf", "ogre", "attack 2").card
    assert fight.do("add-wound", on="dwarf", condition="warded").dwarf.move == 10
    assert "AC 1 " in fight.do("attack", "archer", "dwarf", "attack 2").card
    assert "AC 5 " in fight.do("attack", "ogre", "dwarf", "attack 2").card


def test_a_type_of_damage(example):
    fight = Fight(example("cold-iron"), knight=KNIGHT, elf=KNIGHT | {"class": "elf"})
    assert fight.do("attack", "knight", "elf", "attack 18; damage 1").elf.has == {"scarred"}


def test_a_mistake(tmp_path):
    text = blocks("house-rules", "toml")[0].replace('drop = "weapon"', 'inflict = "stuned"')
    (tmp_path / "my-rules.toml").write_text(text, "utf-8")
    run = CliRunner().invoke(main, ["check", "--rules", str(tmp_path)])
    assert run.exit_code == 2
    assert blocks("house-rules", "console")[0].partition(".../rules/")[2] in run.output


def test_pasting_a_table(tmp_path):
    command = ["import", "-", "--save", "--rules", str(tmp_path)]
    assert CliRunner().invoke(main, command, input=blocks("pasting-tables", "text")[0]).exit_code == 0
    fight = Fight(Library(tmp_path).get("bx")).do("roll-table", dice="table 2 3; text 4", table="mishaps")
    assert "Deaf for 1d6 turns" in fight.card and "1d6 [4]" in fight.card


def test_all_the_dice_can_be_read():
    notation, typed = page("dice").split("## Rolling real dice")
    written = re.findall(r"`(.*?)`", "".join(re.findall(r"(?m)^\| (`.*?) \|", notation)))
    assert len(list(map(parse, written))) > 15
    assert [str(parse(each)) for each in ("2-8", "3-12", "3-10", "2-7+1")] == ["2d4", "3d4", "1d8+2", "1d6+2"]
    assert list(read_faces(re.search(r"(?m)^    (.*)", typed)[1])) == ["attack", "damage", "table"]
