"""A bridge that stopped between sending a result and hearing that it was applied."""

import json
import shutil
from contextlib import closing
from pathlib import Path

from tests.stored.table import Table, load_journal
from trollbridge.server.client import SocketClient
from trollbridge.vtt.protocol import Sheet

SAMPLE = Path(__file__).parent / "1" / "unacknowledged"
RED, GREEN, OGRE, WOLF = (f"token-{number}" for number in range(1, 5))


def test_a_stored_foundry_key_still_opens_its_campaign(tmp_path):
    shutil.copy(SAMPLE / "campaigns.json", tmp_path)
    with Table(tmp_path, None) as table, closing(SocketClient(table.port, "/vtt/foundry/1")) as client:
        welcome = client.send({"type": "hello", "key": "sample", "world": "w"})
    assert (welcome["ruleset"], welcome["addons"]) == ("trollsmyth", ["reason"])


def test_a_stored_journal_can_be_finished_answered_and_undone(tmp_path):
    with Table(tmp_path, None) as table:
        key = table.say("pair", code=table.bridge.pairing.code, world="w").key
        table.say("choose", ruleset="trollsmyth")
        (campaign,) = table.bridge.registry.campaigns
    load_journal(SAMPLE / "journal.sql", tmp_path / f"journal-{campaign}.sqlite3")
    with Table(tmp_path, None) as table:
        sheets = map(Sheet.model_validate, json.loads((SAMPLE / "sheets.json").read_bytes()))
        table.sheets = {sheet.address: sheet for sheet in sheets}
        table.say("hello", key=key, world="w")
        table.say("next")
        assert table.look()[WOLF]["hp"] == 93
        assert {"dying", "lost-limb"} <= set(table.look()[RED]["conditions"])
        table.question = "asking?1"
        table.take({"answer": "no"})
        assert table.look()[GREEN]["hp"] == 15
        table.take({"action": "undo", "options": {"result": "maiming"}})
        assert (table.look()[RED]["hp"], table.look()[RED]["conditions"]) == (2, [])
