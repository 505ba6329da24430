"""The worked examples of the pages on spells, exploring and monsters."""

import pytest

from tests.fight import Fight
from tests.game import Game, text_of
from tests.manual.pages import blocks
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
