"""Clients that know only what the protocol's page says. They import nothing of the bridge's messages."""

import io
import json
import re
import zipfile
from http.client import HTTPConnection
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.game import LIBRARY
from tests.manual.pages import blocks
from trollbridge.server import Bridge, running


@pytest.fixture
def bridge(tmp_path):
    bridge = Bridge(tmp_path, LIBRARY)
    with running(bridge) as bridge.port:
        yield bridge


def socket_to(bridge):
    return connect(f"ws://127.0.0.1:{bridge.port}/vtt/plain/1", proxy=None)


def ask(socket, message):
    socket.send(json.dumps(message))
    while (reply := json.loads(socket.recv()))["type"] == "wake":
        pass
    return reply


def as_shown(reply, shown):
    """As much of the reply as the page shows."""
    match shown:
        case dict():
            return {key: as_shown(reply[key], value) for key, value in shown.items()}
        case list() if len(shown) == len(reply):
            return list(map(as_shown, reply, shown))
        case str() if shown.endswith("…"):
            return reply[: len(shown) - 1] + "…"
    return reply


def test_the_first_conversation(bridge):
    text = blocks("protocol", "text")[0].replace("CODE", bridge.pairing.code)
    messages = [json.loads(each) for each in re.split(r"(?m)^[<>] ", text)[1:]]
    with socket_to(bridge) as socket:
        for sent, shown in zip(messages[::2], messages[1::2], strict=True):
            assert as_shown(ask(socket, sent), shown) == shown


class Script:
    """One knight with a shield, over the `plain` adapter."""

    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.sheet = {"address": "red", "name": "Red", "values": {"hp": 20}, "record": ""}

    def click(self, action, **details):
        click = {"type": "click", "id": f"c{next(self.ids)}", "user": "GM", "gm": True, "action": action}
        return self.converse(click | details)

    def press(self, card, label):
        (button,) = [button for button in card["buttons"] if button["label"] == label]
        return self.click(**{key: button[key] for key in ("action", "actor", "targets", "options")})

    def converse(self, message):
        """Gives the applies."""
        applies = []
        while (reply := ask(self.socket, message))["type"] != "idle":
            if reply["type"] == "read":
                message = {"type": "values", "id": reply["id"], "sheets": [self.sheet]}
                continue
            for operation in reply["operations"]:
                if operation["kind"] == "value":
                    assert self.sheet["values"].get(operation["key"]) == operation["expect"]
                    self.sheet["values"][operation["key"]] = operation["value"]
                elif operation["kind"] == "record":
                    self.sheet["record"] = operation["value"]
            applies.append(reply)
            message = {"type": "done", "id": reply["id"]}
        return applies


@pytest.mark.parametrize(("label", "title", "hp"), [("No", "Damage: Red", 15), ("Cancel", "Cancelled", 20)])
def test_a_script_comes_back_with_its_key_and_closes_a_question(bridge, label, title, hp):
    with socket_to(bridge) as socket:
        code = bridge.pairing.code.lower().replace("-", "")
        key = ask(socket, {"type": "pair", "code": code, "world": "w"})["key"]
        ask(socket, {"type": "choose", "ruleset": "bx", "addons": ["splintered-shields"]})
        script = Script(socket)
        script.click("set-up", targets=["red"], options={"role": "pc", "shield": True})
        (asking,) = script.click("damage", targets=["red"], options={"amount": 5})
    (question,) = asking["cards"]
    assert (question["topic"], asking["closed"]) == ("splinter", [])

    with socket_to(bridge) as script.socket:
        assert ask(script.socket, {"type": "hello", "key": key, "world": "w"})["ruleset"] == "bx"
        (again,) = script.converse({"type": "next"})
        assert again["cards"][0]["id"] == question["id"]
        (closing,) = script.press(question, label)
    (card,) = closing["cards"]
    assert (closing["closed"], card["id"], card["lines"][0]) == ([question["question"]], "c1", title)
    assert script.sheet["values"]["hp"] == hp


def test_maptools_spelling(bridge):
    _, library = bridge.adapter("maptool").download()
    macro = zipfile.ZipFile(io.BytesIO(library)).read("library/mtscript/post.mts").decode()
    always = {"addon": re.search(r'"addon", "(\w+)"', macro)[1]}

    def post(**message):
        connection = HTTPConnection("127.0.0.1", bridge.port)
        connection.request("POST", "/vtt/maptool/1", json.dumps(always | message))
        reply = json.load(connection.getresponse())
        connection.close()
        return reply

    assert "does not match" in post(type="next", addon="another")["text"]
    always["key"] = post(type="pair", filled=f"tbCode={bridge.pairing.code} ## ", world="w")["key"]
    post(type="choose", ruleset="bx")
    read = post(type="click", id="c", user="GM", gm=1, action="damage", targets=["a"], options={"amount": 5})
    assert read["paths"][-1] == "Trollbridge"
    values = dict.fromkeys(read["paths"], "t:") | {"HP": "t:19"}
    sheet = {"address": "a", "name": "t:007", "kind": "npc", "values": values, "owners": [], "shared": 0}
    sheet |= {"sight": "seen", "icons": [], "initiative": "t:"}
    apply = post(type="values", id=read["id"], sheets=[sheet])
    hp, record = [operation for operation in apply["operations"] if operation["checked"] == 1]
    assert (hp["kind"], hp["key"], hp["expect"], hp["value"]) == ("value", "HP", "t:19", "t:14")
    assert (record["kind"], record["key"], record["expect"]) == ("value", "Trollbridge", "t:")
    assert apply["cards"][0]["amounts"] == [{"kind": "damage", "token": "a", "amount": 5}]
    assert post(type="done", id=apply["id"])["type"] == "idle"
