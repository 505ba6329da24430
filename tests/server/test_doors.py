"""Who is let in."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.table import TRANSPORTS, Table
from trollbridge.server.pairing import LIFETIME, MAX_GUESSES
from trollbridge.server.serving import listen
from trollbridge.vtt.protocol import Choose, Describe, Hello

STRAY = "https://stray.example"


def status_of(server, *request):
    return server.request(*request)[0]


def test_the_bridge_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("vtt", TRANSPORTS)
@pytest.mark.parametrize("key", ["", "tb-made-up"])
def test_no_key_no_click(server, vtt, key):
    table = Table(server, vtt)
    reply = server.connect(vtt).send(table.spell(table.hit()) | {"key": key})
    assert (reply["type"], reply["fault"]) == ("failure", "unpaired")


def test_a_websocket_that_is_turned_away_is_closed(server):
    client = server.connect()
    client.send({"type": "hello", "key": "", "world": "w"})
    with pytest.raises(ConnectionClosed):
        client.send({"type": "next"})


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_a_revoked_key_is_shut_out_at_once(server, vtt):
    table = Table(server, vtt)
    registry = server.bridge.registry
    registry.revoke(table.id, registry.campaigns[table.id].keys[0].digest)
    assert table.say(table.hit()).fault == "unpaired"
    assert table.hp == 100


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_another_campaigns_key_and_results_are_of_no_use(server, vtt):
    ours, theirs = Table(server, vtt), Table(server, vtt)
    theirs.say(hit := theirs.hit())
    ours.say(ours.make("undo", options={"result": hit.id}))
    assert "no such result" in ours.last_card.lines[-1]
    client = server.connect(vtt)
    assert ours.say(Hello(key=theirs.key, world=ours.world), client).fault == "unpaired"


def test_a_websocket_key_is_tied_to_its_origin(server):
    table = Table(server)
    hello = Hello(key=table.key, world=table.world)
    assert table.say(hello, server.connect(origin=STRAY)).fault == "unpaired"
    with pytest.raises(InvalidStatus):
        server.connect(origin="null")


def test_a_key_that_players_can_read_is_useless_from_a_web_page(server):
    table = Table(server, "posting")
    body = json.dumps({"type": "describe", "key": table.key})
    assert status_of(server, "POST", "/vtt/posting/1", {}, body) == 200
    assert status_of(server, "POST", "/vtt/posting/1", {"Origin": STRAY}, body) == 403
    assert table.say(Hello(key=table.key, world=table.world), server.connect(origin="")).fault == "unpaired"


UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dHJvbGxicmlkZ2UgdGVzdA==",
}


@pytest.mark.parametrize(
    ("method", "path", "headers", "usual"),
    [
        ("POST", "/vtt/posting/1", {}, 200),
        ("GET", "/vtt/plain/1", UPGRADE, 101),
        ("GET", "/vtt/posting/1", UPGRADE, 403),
        ("GET", "/nowhere", {}, 404),
    ],
)
def test_a_foreign_host_is_refused_on_every_route(server, method, path, headers, usual):
    assert status_of(server, method, path, headers) == usual
    assert status_of(server, method, path, headers | {"Host": "127.0.0.1.stray.example"}) == 400


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_a_sixth_guess_is_refused_even_if_it_is_right(server, vtt):
    for _ in range(MAX_GUESSES):
        assert server.guess("AAAA-AAAA", vtt)["fault"] == "code"
    assert "Get a new code" in server.guess(server.bridge.pairing.code, vtt)["text"]


def test_a_stray_pages_guesses_do_not_stop_the_gm(server):
    code = server.bridge.pairing.code
    for _ in range(MAX_GUESSES + 2):
        server.guess("AAAA-AAAA", origin=STRAY)
    assert server.guess(code)["type"] == "welcome"


def test_a_code_works_once_however_it_is_typed(server):
    code = server.bridge.pairing.code
    assert server.guess(f" {code.lower().replace('-', ' ')} ")["type"] == "welcome"
    assert server.guess(code)["fault"] == "code"


def test_a_code_expires(server):
    code = server.bridge.pairing.code
    server.now += LIFETIME + 1
    assert server.guess(code)["fault"] == "code"


def test_pairing_again_joins_the_same_campaign(server):
    table = Table(server, world="guessed")
    table.say(Choose(ruleset="trollsmyth-5e", addons=("reason",)))
    welcome = server.guess(server.bridge.pairing.code)
    assert (welcome["ruleset"], welcome["addons"]) == ("trollsmyth-5e", ["reason"])
    assert table.say(Describe()).type == "welcome"


@pytest.mark.parametrize("field", ["ruleset", "profile"])
def test_a_choice_is_a_name_and_never_a_path(server, field):
    table = Table(server)
    choice = {"ruleset": "trollsmyth", field: "../shipped/trollsmyth"}
    assert table.say(Choose(**choice)).fault == "refused"
    assert table.say(Describe()).ruleset == "trollsmyth"


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_keys_are_neither_stored_nor_logged(server, vtt, caplog):
    caplog.set_level("INFO")
    table = Table(server, vtt)
    table.say(table.hit())
    reply = table.another_tab().send({"type": "click", "key": table.key})
    assert table.key not in reply["text"] + caplog.text
    files = [
        path for path in server.bridge.data_dir.iterdir() if path.suffix not in (".lock", ".sqlite3-shm")
    ]
    assert not any(table.key.encode() in path.read_bytes() for path in files)
