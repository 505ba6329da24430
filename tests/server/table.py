"""A real server in a thread, and plain tables that have paired with it."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import count

from tests.game import LIBRARY, OGRE, PLAIN
from trollbridge.campaign.click import Click
from trollbridge.dice import seeded_draw
from trollbridge.rules import Token
from trollbridge.server import Bridge, running
from trollbridge.server.client import ORIGIN, PostClient, SocketClient
from trollbridge.vtt.plain import PlainAdapter, PlainTable
from trollbridge.vtt.protocol import PROTOCOL, Choose, Hello, Pair
from trollbridge.vtt.standin_tokens import place


class PostingAdapter(PlainAdapter):
    name = "posting"
    transport = "post"


TRANSPORTS = ["plain", "posting"]


class Server(ExitStack):
    def __init__(self, data_dir):
        super().__init__()
        self.now = 1000.0
        self.bridge = Bridge(
            data_dir, LIBRARY, adapters=[PLAIN, PostingAdapter()], draw=seeded_draw(1), clock=lambda: self.now
        )
        self.port = self.enter_context(running(self.bridge))
        self._clients = self.enter_context(ExitStack())

    def visit(self):
        """Closes every client when it ends, so that tests can share a server."""
        return self._clients

    def connect(self, vtt="plain", origin=ORIGIN, version=PROTOCOL):
        path = f"/vtt/{vtt}/{version}"
        client = PostClient(self.port, path) if vtt == "posting" else SocketClient(self.port, path, origin)
        return self._clients.enter_context(closing(client))

    def request(self, method, path, headers, body=None):
        """The reply's status and body."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=10)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read()

    def guess(self, code, vtt="plain", origin=ORIGIN):
        with closing(self.connect(vtt, origin)) as client:
            return client.send({"type": "pair", "code": code, "world": "guessed"})


class Table(PlainTable):
    _numbers = count(1)

    def __init__(self, server, vtt="plain", world=None):
        super().__init__()
        self.server, self.vtt = server, vtt
        self.world = world or f"world-{next(self._numbers)}"
        self.client = server.connect(vtt)
        self.key = self.client.key = self.say(Pair(code=server.bridge.pairing.code, world=self.world)).key
        self.id = server.bridge.registry.find(self.key, vtt, ORIGIN if vtt == "plain" else "")
        self.say(Choose(ruleset="trollsmyth"))
        self.ogre = self.add("Ogre", OGRE)

    def add(self, name, fields):
        return place(
            self, Token.model_validate(fields | {"name": name}), PLAIN, self.server.bridge.setting(self.id)
        )

    def say(self, message, client=None):
        return self.converse((client or self.client).send, message)

    def another_tab(self):
        client = self.server.connect(self.vtt)
        client.key = self.key
        assert self.say(Hello(key=self.key, world=self.world), client).type == "welcome"
        return client

    def make(self, action, *targets, **details):
        return Click(
            id=f"click-{next(self._numbers)}", user="GM", gm=True, action=action, targets=targets, **details
        )

    def hit(self):
        return self.make("damage", self.ogre, options={"amount": 1})

    @property
    def hp(self):
        return self.sheets[self.ogre].values["hp"]

    @property
    def last_card(self):
        return list(self.chat.values())[-1]
