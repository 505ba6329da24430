"""The worked examples of the pages on spells, exploring and monsters."""

import re

import pytest
from click.testing import CliRunner

from tests.fight import Fight
from tests.game import KNIGHT, Game, text_of
from tests.manual.pages import blocks
from trollbridge.cli import main
from trollbridge.rulesets import Library

MIRA = {"name": "Mira", "role": "pc", "class": "magic-user", "level": 1}


@pytest.fixture
def example(tmp_path):
    def example(name, words):
        (text,) = [block for block in blocks(name, "toml") if words in block]
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return Library(tmp_path).get("mine")

    return example


def test_sleep():
    goblins = {f"g{n}": {"name": f"Goblin {n}", "monster": "goblin"} for n in (1, 2)}
    fight = Fight("bx", mira=MIRA, chief={"name": "Chief", "hd": 3}, **goblins)
    fight.do("cast", "mira", "chief g1 g2", "duration 2 1 3 1; amount 1 2", spell="sleep")
    assert f"{fight.account.title}\n{fight.card}\n".startswith(blocks("spells", "text")[0])


def test_more_missiles(example):
    fight = Fight(example("spells", "magic-missile"), mira=MIRA | {"level": 4}, ogre={"hp": 20})
    assert fight.do("cast", "mira", "ogre", "damage 1 2", spell="magic-missile").ogre.hp == 15


def test_a_torch_and_wandering_monsters(example):
    game = Game()
    game.setting = game.setting._replace(ruleset=example("exploring", "wandering"))
    aldo = game.add("Aldo", {"role": "pc", "hp": 5})
    game.click("light-source", actor=aldo)
    turns = [text_of(game.click("dungeon-turn", company=(aldo,))) for _ in range(6)]
    assert "Aldo: Torch will end within a turn" in turns[4]
    assert not game.conditions(aldo) & {"torch"}
    assert ["1d6" in turn for turn in turns] == [False, False, True] * 2


def test_a_routine_is_dealt_out():
    fight = Fight("bx", ghoul={"monster": "ghoul"}, ann=KNIGHT | {"hp": 1}, bob=KNIGHT)
    fight.do("attack", "ghoul", "ann bob", "attack 2 2 2")
    assert re.findall(r"ghoul at (\w+)", fight.card) == ["ann", "bob", "ann"]
    fight.do("attack", "ghoul", "ann bob", "attack 19 2 2; damage 1")
    assert re.findall(r"ghoul at (\w+)", fight.card) == ["ann", "bob", "bob"]


def test_a_mobs_card_sums_its_blows_in_words_and_as_data():
    game = Game(ruleset="bx")
    ann = game.add("Ann", KNIGHT)
    goblins = [game.add(f"Goblin {n}", {"hd": "1-1", "hp": 4, "damage": "1d6"}) for n in range(6)]
    (card,) = game.click("attack", ann, actors=goblins, dice="attack 17 4 9 15 2 11; damage 3 4")
    assert blocks("monsters", "text")[0].strip() in card.lines
    assert [(each.token, each.amount) for each in card.amounts] == [(ann, 7)]


def test_a_power_of_your_own(example):
    pest = {"statblock": "AC 2, HD 5, #AT 1, D 1d4 + rust"}
    fight = Fight(example("monsters", "abilities.rust"), pest=pest, ann=KNIGHT | {"armour": "plate"})
    assert fight.do("attack", "pest", "ann", "attack 19").ann.armour == "none"


def test_monsters_of_your_own(example):
    fight = Fight(
        example("monsters", "scree-cat"), cat={"monster": "scree-cat"}, goblin={"monster": "goblin"}
    )
    assert (fight.cat.ac, fight.goblin.morale) == (5, 9)


def test_reading_a_stat_block(tmp_path):
    _, block, reading = blocks("monsters", "text")
    assert reading in CliRunner().invoke(main, ["import", "-", "--data", str(tmp_path)], input=block).output
