"""A real bridge for MapTool's tests, which notes every exchange as it crossed the wire."""

import copy
import json
from contextlib import ExitStack
from urllib.request import ProxyHandler, Request, build_opener

from click.testing import CliRunner

from trollbridge.cli import main
from trollbridge.dice import seeded_draw
from trollbridge.errors import Refusal
from trollbridge.rulesets import Library
from trollbridge.server import Bridge, running
from trollbridge.server.reloading import Reloader
from trollbridge_adapters.maptool.adapter import MapToolAdapter


class Listening(MapToolAdapter):
    def __init__(self):
        self.exchanges = []
        self.meddle = lambda message: None
        self.lose = None  # the type of message that goes astray

    def decode(self, message):
        self.exchanges.append({"sent": copy.deepcopy(message)})
        self.meddle(message)
        if message["type"] == self.lose:
            raise Refusal("Lost on the way.")
        return super().decode(message)

    def spell(self, reply):
        exchange = self.exchanges[-1]
        spelt = b"{}" if exchange["sent"]["type"] == self.lose else super().spell(reply)
        exchange["reply"] = json.loads(spelt)
        return spelt


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.rules = folder / "data" / "rules"
        self.rules.mkdir(parents=True, exist_ok=True)
        self.adapter = Listening()
        self.port = 0
        self._running = ExitStack()

    def start(self, watching=False):
        """After a stop, it comes back on the same port with the same journal."""
        self.bridge = Bridge(
            self.folder / "data",
            Library(self.rules),
            rules_dir=self.rules,
            adapters=[self.adapter],
            draw=seeded_draw(1),
        )
        chores = [Reloader(self.bridge, self.rules, print).watch] if watching else []
        self.port = self._running.enter_context(running(self.bridge, self.port, chores=chores))
        return self

    def stop(self):
        self._running.close()

    def command(self, *words, typed=None):
        """What a `trollbridge` command prints about this bridge's folders."""
        result = CliRunner().invoke(main, [*words, "--data", str(self.folder / "data")], input=typed)
        assert result.exit_code == 0, result.output
        return result.output

    def clicks(self):
        return [each["sent"] for each in self.adapter.exchanges if each["sent"]["type"] == "click"]

    def last_card(self, since=0):
        replies = [exchange["reply"] for exchange in self.adapter.exchanges[since:]]
        cards = [card for reply in replies for card in reply.get("cards", ())]
        return cards[-1] if cards else None

    def post(self, message):
        request = Request(
            f"http://127.0.0.1:{self.port}/vtt/maptool/1",
            json.dumps(message).encode(),
            {"Content-Type": "application/json; charset=utf-8"},
        )
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)
