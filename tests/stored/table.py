"""A `plain` client at a real bridge. The samples are recorded and checked through the same one."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from itertools import count

from pydantic_core import to_jsonable_python

from trollbridge.dice import seeded_draw
from trollbridge.rules import conditions_of, values_in_force
from trollbridge.rulesets import Library
from trollbridge.server import Bridge, running
from trollbridge.server.client import SocketClient
from trollbridge.vtt.plain import PlainTable
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.standin_tokens import tokens_on

NOW = 1_800_000_000.0
WORLD = "sample"
UNPUBLISHED = ("wounds", "stowed", "acted", "flaw_claims")  # no scenario can name these


class Table(PlainTable, ExitStack):
    def __init__(self, data_dir, rules_dir, seed=0, prefix="later"):
        PlainTable.__init__(self)
        ExitStack.__init__(self)
        self.now = NOW
        library = Library(rules_dir)
        self.bridge = Bridge(data_dir, library, draw=seeded_draw(seed), clock=lambda: self.now)
        self.port = self.enter_context(running(self.bridge))
        self.client = self.enter_context(closing(SocketClient(self.port, "/vtt/plain/1")))
        self.question = ""
        self._ids = (f"{prefix}-{number}" for number in count(1))

    def spell(self, message):
        return message if isinstance(message, dict) else super().spell(message)

    def say(self, type, **fields):
        reply = self.converse(self.client.send, {"type": type, **fields})
        assert reply.type != "failure", reply.text
        return reply

    def take(self, step):
        """A click, an `answer`, a `choose` of rules, or a wait of so many `real_hours`. Gives its cards."""
        posted = len(self.chat)
        match step:
            case {"choose": choice}:
                self.say("choose", **choice)
            case {"real_hours": hours}:
                self.now += hours * 3600
            case {"answer": choice}:
                self._click(action="answer", options={"question": self.question, "choice": choice})
            case {"action": "cancel"}:
                self._click(action="cancel", options={"question": self.question})
            case _:
                self._click(**step)
        cards = list(self.chat.values())[posted:]
        self.question = next((card.question for card in cards if card.question), self.question)
        return cards

    def _click(self, **fields):
        self.say(
            "click", **{"id": next(self._ids), "user": "GM", "gm": True, "company": [*self.sheets]} | fields
        )

    def look(self):
        """Each token's sheet, and its values in force by the names that a scenario's `expect` gives them."""
        (campaign,) = self.bridge.registry.campaigns
        setting = self.bridge.setting(campaign)
        tokens = tokens_on(self, self.sheets, self.bridge.adapter("plain"), setting)
        seen = {
            address: values_in_force(setting.ruleset, tokens[address])
            | {"conditions": sorted(conditions_of(tokens[address]))}
            | {"sheet": sheet.values, "icons": sorted(sheet.icons)}
            for address, sheet in self.sheets.items()
        }
        return {
            address: {
                key: to_jsonable_python(value) for key, value in values.items() if key not in UNPUBLISHED
            }
            for address, values in seen.items()
        }


def load_journal(sql, path):
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql.read_text(encoding="utf-8"))


@contextmanager
def resumed(sample, data_dir, seed=0):
    """The table of a stored campaign, as it comes back to a bridge that has just started."""
    shutil.copy(sample / "campaigns.json", data_dir)
    (journal,) = sample.glob("journal-*.sql")
    load_journal(journal, data_dir / f"{journal.stem}.sqlite3")
    client = json.loads((sample / "client.json").read_bytes())
    with Table(data_dir, sample.parents[1] / "rules", seed) as table:
        table.sheets = {sheet["address"]: Sheet.model_validate(sheet) for sheet in client["sheets"]}
        table.question = client["question"]
        table.welcome = table.say("hello", key=client["key"], world=WORLD)
        table.say("next")
        yield table
