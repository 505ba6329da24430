"""Each folder under stored/ holds what one version of the formats wrote. Never edit one: add another."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.game import Game
from trollbridge.campaign.registry import Registry
from trollbridge.vtt.protocol import Sheet

RED, GREEN, OGRE, WOLF = (f"token-{number}" for number in range(1, 5))


@pytest.fixture(params=sorted((Path(__file__).parent / "stored").iterdir()), ids=lambda path: path.name)
def sample(request):
    return request.param


@pytest.fixture
def game(sample, tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal")) as connection:
        connection.executescript((sample / "journal.sql").read_text(encoding="utf-8"))
    game = Game(tmp_path / "journal")
    sheets = map(Sheet.model_validate, json.loads((sample / "sheets.json").read_bytes()))
    game.table.sheets = {sheet.address: sheet for sheet in sheets}
    return game


def test_a_stored_key_still_opens_its_campaign(sample, tmp_path):
    (tmp_path / "campaigns.json").write_bytes((sample / "campaigns.json").read_bytes())
    registry = Registry(tmp_path)
    assert registry.find("sample", "foundry", "http://localhost:30000") == "03dffaeccf42686a"
    assert registry.campaigns["03dffaeccf42686a"].addons == ("reason",)


def test_a_stored_record_keeps_its_wounds(game):
    assert {"dying", "lost-limb"} <= game.conditions(RED)
    assert game.token(RED).conditions[-1].clock == 8 * game.setting.ruleset.time.round


def test_a_stored_journal_can_be_finished_answered_and_undone(game):
    finished, question = game.send()
    assert (finished.id, game.hp(WOLF)) == ("unacknowledged", 93)
    game.press(question, "No", user="Bo")
    assert game.hp(GREEN) == 15
    game.click("undo", options={"result": "maiming"})
    assert (game.hp(RED), game.conditions(RED)) == (2, set())
