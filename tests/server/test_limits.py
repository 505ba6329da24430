"""Input past a limit, input that makes no sense, and clients that misbehave."""

import json
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.process import BridgeProcess
from tests.server.soak import HP, Campaign
from tests.server.table import TRANSPORTS, Server, Table
from trollbridge.campaign.click import MAX_TOKENS, Click
from trollbridge.campaign.registry import MAX_KEYS, Registry
from trollbridge.errors import Refusal
from trollbridge.server import serving
from trollbridge.server.app import MAX_SOCKETS, MAX_STRANGERS
from trollbridge.server.client import PostClient, SocketClient
from trollbridge.server.session import MAX_GREETING, MAX_MESSAGE, MAX_PARTS
from trollbridge.vtt.protocol import Hello, Next
from trollbridge.vtt.protocol.forms import forms_of
from trollbridge.vtt.standin_tokens import tokens_on


@pytest.mark.parametrize("vtt", TRANSPORTS)
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"targets": ["t"] * (MAX_TOKENS + 1)}, '"targets" is over the limit of 1,000'),
        ({"dice": "1 " * 9000}, '"dice" is over the limit'),
        ({"echo": "x" * MAX_MESSAGE}, "over 8 MiB"),
        ({"options": json.loads("[" * 500 + "]" * 500)}, "cannot read that message"),
        ({"tragets": []}, "tragets"),
    ],
    ids=["targets", "dice", "size", "nesting", "unknown key"],
)
def test_a_click_past_a_limit_is_refused_and_the_next_goes_through(server, vtt, change, words):
    table = Table(server, vtt)
    assert words in table.client.send(table.spell(table.hit()) | change)["text"]
    table.say(table.hit())
    assert table.hp == 99


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process's memory")
def test_a_huge_message_is_refused_without_being_held_in_memory(tmp_path):
    import resource

    with BridgeProcess(tmp_path) as bridge, closing(PostClient(bridge.port, "/vtt/maptool/1")) as client:
        client.send({})
        resource.prlimit(bridge.process.pid, resource.RLIMIT_DATA, (200 * 2**20,) * 2)
        with socket.create_connection(("127.0.0.1", bridge.port), timeout=10) as connection:
            connection.sendall(
                b"POST /vtt/maptool/1 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n\r\n"
            )
            connection.sendall(b"[" * (MAX_MESSAGE + 1))
            reply = HTTPResponse(connection)
            reply.begin()
            assert b"over 8 MiB" in reply.read()
        dense = {"type": "pair", "facts": {"list": [[]] * (MAX_MESSAGE // 5)}}
        assert client.send(dense)["type"] == "failure"
        with closing(SocketClient(bridge.port, "/vtt/foundry/1")) as page, pytest.raises(ConnectionClosed):
            page.send({"type": "pair", "code": "x" * 2 * MAX_MESSAGE})
        assert client.send({})["type"] == "failure"
        assert bridge.errors() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap the size of another process's files")
def test_a_bridge_that_cannot_write_changes_no_token_and_recovers(tmp_path):
    import resource

    with BridgeProcess(tmp_path) as bridge, closing(PostClient(bridge.port, "/vtt/maptool/1")) as client:
        campaign = Campaign("maptool", bridge, bridge.code, 0, None)
        table, ogre, client.key = campaign.table, campaign.ogres[0], campaign.key
        replies = []
        for number, room in enumerate([resource.RLIM_INFINITY, 0, resource.RLIM_INFINITY]):
            resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
            hit = {"action": "damage", "targets": [ogre], "options": {"amount": 10**number}}
            replies.append(table.converse(client.send, Click(id=f"hit-{number}", user="GM", gm=True, **hit)))
    assert [reply.type for reply in replies] == ["idle", "failure", "idle"]
    assert "free some space" in replies[1].text
    assert tokens_on(table, [ogre], campaign.adapter, campaign.setting)[ogre].hp == HP - 101


def test_one_origin_gets_only_so_many_websockets(server):
    for _ in range(MAX_SOCKETS):
        server.connect(origin="https://greedy.example")
    with pytest.raises(InvalidStatus):
        server.connect(origin="https://greedy.example")
    assert Table(server).hp == 100


def test_past_the_limit_on_connections_a_post_is_turned_away_until_one_closes(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "MAX_CONNECTIONS", 20)  # both ends of 500 would use up the open files
    with Server(tmp_path) as server, ExitStack() as idle:
        for _ in range(20):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.request("POST", "/vtt/posting/1", {}, "{}")[0] == 503
        idle.close()
        assert Table(server).hp == 100


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_a_long_greeting_is_refused(server, vtt):
    greeting = {"type": "pair", "code": "", "world": "w", "facts": {"note": "x" * MAX_GREETING}}
    assert "greeting is over" in server.connect(vtt).send(greeting)["text"]


def test_past_the_limit_on_keys_the_oldest_is_revoked(tmp_path):
    registry = Registry(tmp_path)
    keys = []
    for at in range(MAX_KEYS + 1):
        campaign, key = registry.pair("plain", "world", "", at)
        registry.save(campaign)
        keys.append(key)
    assert [registry.find(key, "plain", "") is not None for key in keys[:2]] == [False, True]


def test_strangers_who_say_nothing_give_way_to_the_gm(server):
    first, *_ = [server.connect(origin=f"https://{number}.example") for number in range(MAX_STRANGERS)]
    assert Table(server).hp == 100
    with pytest.raises(ConnectionClosed):
        first.socket.recv(5)


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_a_client_that_never_acknowledges_stalls_no_other_campaign(server, vtt):
    stalled, lively = Table(server, vtt), Table(server, vtt)
    read = stalled.understand(stalled.client.send(stalled.spell(stalled.hit())))
    assert stalled.client.send(stalled.spell(stalled.read(read)))["type"] == "apply"
    lively.say(lively.hit())
    assert lively.hp == 99


def test_a_client_that_never_reads_stalls_no_other_campaign(server):
    deaf, lively = Table(server), Table(server)
    for _ in range(400):  # several times what the buffers between them can hold
        deaf.client.socket.send('{"type": "describe"}')
    lively.say(lively.hit())
    assert lively.hp == 99
    deaf.client.socket.socket.shutdown(socket.SHUT_RDWR)


def test_the_worker_is_woken_for_another_tabs_click_and_that_tab_when_it_closes(server):
    table = Table(server)
    second = table.another_tab()
    assert table.say(table.hit(), second).type == "idle"
    assert json.loads(table.client.socket.recv(5)) == {"type": "wake"}
    table.client.close()
    assert json.loads(second.socket.recv(5)) == {"type": "wake"}
    table.say(Next(), second)
    assert table.hp == 99


@pytest.mark.parametrize("vtt", TRANSPORTS)
@pytest.mark.parametrize(("version", "words"), [("0", "trollbridge install"), ("2", "Update the bridge")])
def test_another_version_is_told_which_side_to_update(server, vtt, version, words):
    reply = server.connect(vtt, version=version).send({"type": "anything"})
    assert reply["fault"] == "version"
    assert words in reply["text"]


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
JUNK = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(max_size=3), SCALARS, max_size=2)
WORDS = st.sampled_from(
    ["", "0", "-1", "3", "99999999", "1d6", "yes", "none", "sword", "dead", "2 rounds", "é\n"]
)


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_any_message_gets_a_reply_of_our_own(server, vtt, caplog):
    table = Table(server, vtt)
    forms = forms_of(server.bridge.setting(table.id).ruleset)

    @settings(max_examples=200, deadline=None, derandomize=True, database=None)
    @given(st.sampled_from(forms), st.lists(WORDS, max_size=6), st.integers(0, 4), st.integers(0, 99), JUNK)
    def spoil_one_message(form, words, spoilt_trip, spoilt_place, junk):
        options = {option.id: word for option, word in zip(form.options, words, strict=False)}
        trips = count()

        def send(message):
            if next(trips) == spoilt_trip:
                places = [(part, key) for part in (message, *message.get("sheets", ())) for key in part]
                part, key = places[spoilt_place % len(places)]
                part[key] = junk
            return table.client.send(message)

        click = table.make(form.id, table.ogre, actor=table.ogre, options=options)
        assert table.converse(send, click).type in ("idle", "failure")

    spoil_one_message()
    assert caplog.text == ""
    assert table.say(Hello(key=table.key, world=table.world)).type == "welcome"


def test_any_bytes_get_a_reply_of_our_own(server, caplog):
    table = Table(server)

    @settings(max_examples=100, deadline=None, derandomize=True, database=None)
    @given(st.binary(max_size=20) | st.text(max_size=20) | JUNK.map(json.dumps))
    def send(content):
        table.client.socket.send(content)
        body = content.encode() if isinstance(content, str) else content
        assert json.loads(table.client.socket.recv(5))["type"] == "failure"
        assert json.loads(server.request("POST", "/vtt/posting/1", {}, body)[1])["type"] == "failure"

    send()
    assert caplog.text == ""


def test_a_reply_that_an_adapter_cannot_spell_is_a_failure_and_the_click_is_dropped(server, monkeypatch):
    def encode(reply):
        if reply["type"] == "read":
            raise Refusal("The profile cannot be used.")
        return reply

    table = Table(server, "posting")
    with monkeypatch.context() as patch:
        patch.setattr(server.bridge.adapter("posting"), "encode", encode)
        assert table.say(table.hit()).text == "The profile cannot be used."
    table.say(table.hit())
    assert table.hp == 99


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process's memory")
@pytest.mark.parametrize("items", [MAX_PARTS // 2 - 100, MAX_MESSAGE // 4])
def test_a_message_of_tiny_parts_is_refused_within_bounded_memory(tmp_path, items):
    import resource

    with BridgeProcess(tmp_path) as bridge, closing(SocketClient(bridge.port, "/vtt/plain/1")) as client:
        client.send({"type": "pair", "code": bridge.code, "world": "w"})
        resource.prlimit(bridge.process.pid, resource.RLIMIT_DATA, (700 * 2**20,) * 2)
        for message in (
            {"sheets": [{}] * items},
            {"sheets": [{"address": "a", "name": "", "owners": [{}] * items}]},
            {"sheets": [{"address": "a", "name": ""}] * min(items // 2, 200_000)},
            dict.fromkeys(range(min(2 * items, 600_000)), 0),
        ):
            client.socket.send(json.dumps({"type": "values", "id": "x"} | message, separators=",:"))
            assert json.loads(client.socket.recv(30))["type"] == "failure"
        assert client.send({"type": "next"})["type"] == "idle"
