"""What a real MapTool sent, against today's bridge and today's stand-in."""

import re
from dataclasses import asdict

import pytest

from tests.maptool import recording
from trollbridge.vtt.protocol import Next
from trollbridge_adapters.maptool import addon
from trollbridge_adapters.maptool.standin import MapToken, MapToolStandIn

START, EXCHANGES, END = recording.read()
OBEYING = ("values", "done", "conflict")


@pytest.fixture
def send(host):
    """Posts a recorded message with this bridge's code, key, save and edition of the add-on."""
    keys, saves = ["t:"], [""]

    def send(message):
        message = message | {"addon": addon.edition(), "save": saves[-1]}
        if message["type"] == "pair":
            code = f"tbCode={host.bridge.pairing.code} "
            reply = host.post(message | {"filled": re.sub(r"tbCode=.*? (?=##)", code, message["filled"])})
            keys.append(reply["key"])
        else:
            reply = host.post(message | {"key": keys[-1]})
        saves.append(reply.get("save") or saves[-1])
        return reply

    return send


def test_the_bridge_replies_as_it_did(send):
    sent = {each["sent"]["type"] for each in EXCHANGES}
    assert sent == {"pair", "choose", "next", "describe", "click", "values", "done"}
    for exchange in EXCHANGES:
        assert recording.gist(send(exchange["sent"])) == exchange["reply"]


def test_the_stand_in_sends_what_maptool_sent_and_ends_with_the_same_tokens(send, host):
    table = MapToolStandIn()
    table.tokens = {address: MapToken(**token | {"states": set()}) for address, token in START.items()}
    for opening in (each["sent"] for each in EXCHANGES if each["sent"]["type"] not in OBEYING):
        table.converse(
            lambda message, first=opening: send(message if message["type"] in OBEYING else first), Next()
        )

    assert obeying(host.adapter.exchanges) == obeying(EXCHANGES)
    tokens = {
        address: asdict(token) | {"states": sorted(token.states)} for address, token in table.tokens.items()
    }
    assert recording.without_records(tokens) == recording.without_records(END)


def obeying(exchanges):
    messages = [each["sent"] | {"key": "", "addon": "", "save": ""} for each in exchanges]
    return recording.without_records([message for message in messages if message["type"] in OBEYING])
