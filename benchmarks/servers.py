"""A real bridge and the floor, each in a process of its own, and a table that clicks on them."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from trollbridge.campaign.click import ANSWER, Click
from trollbridge.rules import Token
from trollbridge.rulesets import Library
from trollbridge.server.client import client_for
from trollbridge.server.serving import HOST
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.adapters import load_adapter
from trollbridge.vtt.protocol import Choose, Failure, Hello, Pair
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.standin_tokens import place

TRANSPORTS = {"websocket": "foundry", "POST": "maptool"}
LIBRARY = Library()

_WORLD = "benchmark"
_ids = (f"click-{number}" for number in count())


class _Server(ExitStack):
    """Its trials count only the time from sending a message to having the reply: not the VTT's own work."""

    def __init__(self, vtt: str) -> None:
        super().__init__()
        self.adapter = load_adapter(vtt)
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="trollbridge-")))
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self._running = self.enter_context(ExitStack())

    def stop(self) -> None:
        self._running.close()

    def mebibytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    def _launch(self, *arguments: object) -> None:
        command = [sys.executable, *map(str, arguments)]
        self.process = self._running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        self._running.callback(self.process.kill)
        while self.process.poll() is None:
            try:
                socket.create_connection((HOST, self.port)).close()
            except ConnectionRefusedError:
                time.sleep(0.002)
            else:
                self.client = self._running.enter_context(closing(client_for(self.adapter, self.port)))
                return
        raise RuntimeError(f"{command} stopped")


class Table(_Server):
    """`trollbridge serve`, paired with a VTT's stand-in."""

    def __init__(self, vtt: str, ruleset: str = "trollsmyth", addons: tuple[str, ...] = ()) -> None:
        super().__init__(vtt)
        rules = LIBRARY.get(ruleset, addons)
        self.vtt = self.adapter.stand_in(rules)
        profile = Profiles(None).get(self.adapter, self.adapter.profile_for(self.vtt.facts))
        self.setting = Setting(rules, profile, self.vtt.facts)
        self.exchanges = {}  # the latest message of each type, and its reply
        self._waited = 0.0
        started = time.perf_counter()
        self._serve()
        greeting = ""
        while not (code := re.search(r"Pairing code: (\S+)\s", greeting)):
            greeting += self.process.stdout.readline().decode()
        self.secret = re.search(r"secret=(\S+)", greeting)[1]
        self.key = self.client.key = self._say(Pair(code=code[1], world=_WORLD, facts=self.vtt.facts)).key
        self.seconds_to_pair = time.perf_counter() - started
        self._say(Choose(ruleset=ruleset, addons=addons))

    def restart(self) -> float:
        """The seconds from launch to the reply to a paired campaign's hello."""
        self.stop()
        started = time.perf_counter()
        self._serve()
        self.client.key = self.key
        self._say(Hello(key=self.key, world=_WORLD, facts=self.vtt.facts))
        return time.perf_counter() - started

    def place(self, **fields: object) -> str:
        return place(self.vtt, Token.model_validate(fields), self.adapter, self.setting)

    def click(self, action: str, **details: object) -> float:
        """Any questions get their default answers, and that time counts too. A refusal is an error."""
        self.vtt.chat.clear()
        waited = self.ask(Click(id=next(_ids), user="GM", gm=True, action=action, **details))
        for card in list(self.vtt.chat.values()):
            if card.kind == "refusal":
                raise RuntimeError(f"{action}: {card.lines[-1]}")
            if card.kind == "question":
                waited += self.click(ANSWER, options={"question": card.question, "choice": card.default})
        return waited

    def ask(self, message) -> float:
        self._waited = 0.0
        self._say(message)
        return self._waited

    def _serve(self) -> None:
        self._launch("-m", "trollbridge", "serve", "--no-browser", "--data", self.folder, "--port", self.port)

    def _say(self, message):
        reply = self.vtt.converse(self._send, message)
        if isinstance(reply, Failure):
            raise RuntimeError(reply.text)
        return reply

    def _send(self, message):
        started = time.perf_counter()
        reply = self.client.send(message)
        self._waited += time.perf_counter() - started
        self.exchanges[message["type"]] = message, reply
        return reply


class Floor(_Server):
    """Has the table's latest exchanges over again."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.adapter.name)
        self._messages = {kind: message for kind, (message, _) in table.exchanges.items()}
        replies = {kind: reply for kind, (_, reply) in table.exchanges.items()}
        (self.folder / "replies.json").write_text(json.dumps(replies), "utf-8")
        self.restart()

    def restart(self) -> float:
        self.stop()
        started = time.perf_counter()
        self._launch(Path(__file__).with_name("floor.py"), self.port, self.folder)
        self.client.send(self._messages["choose"])  # its reply is a welcome, as a hello's is
        return time.perf_counter() - started

    def click(self) -> float:
        id = next(_ids)
        started = time.perf_counter()
        for kind in ("click", "values", "done"):
            self.client.send(self._messages[kind] | {"id": id})
        return time.perf_counter() - started
