"""A real bridge with its console, and ways to call on both."""

import json
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from tests.game import PLAIN
from tests.server.table import Table
from trollbridge.dice import seeded_draw
from trollbridge.rulesets import Library
from trollbridge.server import Bridge, running
from trollbridge.server.client import client_for
from trollbridge.server.console import Console
from trollbridge.server.reloading import Reloader


class Refused(Exception):
    pass


@contextmanager
def visiting(folder, port=0, is_watched=False):
    rules = folder / "rules"
    bridge = Bridge(folder, Library(rules), rules_dir=rules, adapters=[PLAIN], draw=seeded_draw(1))
    console = Console(bridge, seeded_draw(1))
    chores = [*console.chores, *([Reloader(bridge, rules, print).watch] if is_watched else [])]
    with running(bridge, port, console.routes, chores) as taken, ExitStack() as clients:
        yield Visit(bridge, console, taken, clients)


class Visit:
    def __init__(self, bridge, console, port, clients):
        self.bridge = bridge
        self.port = port
        self.secret = console.secret
        self.link = console.address(port)
        self.clients = clients

    @contextmanager
    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers or {})
            with connection.getresponse() as response:
                yield response

    def post(self, call, /, **details):
        headers = {"Authorization": f"Bearer {self.secret}"}
        return self.request("POST", f"/console/api/{call}", json.dumps(details), headers)

    def call(self, call, /, **details):
        """Its answer; for a calculation, the result."""
        with self.post(call, **details) as response:
            answer = json.loads(response.read().splitlines()[-1])
            is_job = "ndjson" in response.headers["content-type"]
            if response.status != 200 or (is_job and "problem" in answer):
                raise Refused(answer["problem"])
        return answer["result"] if is_job else answer

    def pair(self, name="Barrowmaze"):
        return Campaign(self, world=name)

    def connect(self, vtt):
        return self.clients.enter_context(closing(client_for(self.bridge.adapter(vtt), self.port)))


class Campaign(Table):
    def click(self, action, *targets, **options):
        return self.say(self.make(action, *targets, options=options))
