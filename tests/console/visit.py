"""A real bridge with its console, and ways to call on both."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count

from tests.game import LIBRARY, PLAIN, PLAIN_PROFILE
from trollbridge.campaign.click import Click
from trollbridge.dice import seeded_draw
from trollbridge.rules import Token
from trollbridge.rulesets import Library
from trollbridge.server import Bridge, running
from trollbridge.server.client import client_for
from trollbridge.server.console import Console
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.placing import place
from trollbridge.vtt.plain import PlainTable
from trollbridge.vtt.protocol import Choose, Pair


class Refused(Exception):
    pass


@contextmanager
def visiting(folder):
    rules = folder / "rules"
    bridge = Bridge(folder, Library(rules), rules_dir=rules, adapters=[PLAIN], draw=seeded_draw(1))
    console = Console(bridge, seeded_draw(1))
    with running(bridge, 0, console.routes, console.chores) as port:
        visit = Visit(bridge, console, port)
        yield visit
        for campaign in visit.campaigns:
            campaign.client.close()


class Visit:
    def __init__(self, bridge, console, port):
        self.bridge = bridge
        self.port = port
        self.secret = console.secret
        self.link = console.address(port)
        self.campaigns = []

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

    def pair(self, title="Barrowmaze"):
        self.campaigns.append(Campaign(self, title))
        return self.campaigns[-1]


class Campaign:
    """A VTT that has paired."""

    def __init__(self, visit, title):
        self.table = PlainTable()
        self.client = client_for(PLAIN, visit.port)
        self._numbers = count()
        self.send(Pair(code=visit.call("overview")["code"], world=title, title=title))
        self.send(Choose(ruleset="trollsmyth"))
        (self.id,) = [each["id"] for each in visit.call("overview")["campaigns"] if each["name"] == title]

    def send(self, message):
        return self.table.converse(self.client.send, message)

    def add(self, name, fields):
        setting = Setting(LIBRARY.get("trollsmyth"), PLAIN_PROFILE, {})
        return place(self.table, Token.model_validate(fields | {"name": name}), PLAIN, setting)

    def click(self, action, *targets, **options):
        id = f"click-{next(self._numbers)}"
        return self.send(Click(id=id, user="GM", gm=True, action=action, targets=targets, options=options))
