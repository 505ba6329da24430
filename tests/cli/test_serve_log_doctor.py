"""The commands that look after a data folder."""

import re
import shutil
import signal
import socket
import sys
import webbrowser
from collections import namedtuple
from contextlib import closing

import click
import pytest
from click.testing import CliRunner

from tests.game import KNIGHT, LIBRARY, OGRE
from tests.server.process import BridgeProcess
from trollbridge.campaign.click import Click
from trollbridge.cli import main
from trollbridge.rules import Token
from trollbridge.server import Bridge, running
from trollbridge.server.client import PostClient, SocketClient, client_for
from trollbridge.vtt.protocol import Choose, Pair
from trollbridge.vtt.standin_tokens import place


def run(*arguments, **details):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **details)


def doctor(data_dir, port=0):
    return run("doctor", "--data", data_dir, "--port", port)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The data folder of a short evening, which stopped at a question."""
    data_dir = tmp_path_factory.mktemp("data")
    bridge = Bridge(data_dir, LIBRARY)
    adapter = bridge.adapter("maptool")
    table = adapter.stand_in(LIBRARY.get("trollsmyth"))
    with running(bridge) as port, closing(client_for(adapter, port)) as client:
        pair = Pair(code=bridge.pairing.code, world="w", title="Doom & Tea Parties")
        client.key = table.converse(client.send, pair).key
        table.converse(client.send, Choose(ruleset="trollsmyth"))
        setting = bridge.setting(*bridge.registry.campaigns)
        ogre, red = (
            place(table, Token.model_validate(fields), adapter, setting)
            for fields in (OGRE | {"name": "*Þóra* <b>\x1b"}, KNIGHT | {"name": "Red", "shield": True})
        )
        clicks = [
            {"action": "damage", "targets": [ogre], "options": {"amount": 5}},
            {"action": "damage", "targets": [ogre], "options": {"amount": 7}},
            {"action": "undo"},
            {"action": "attack", "actor": ogre, "targets": [red], "dice": "attack 19"},
        ]
        for number, details in enumerate(clicks):
            table.converse(client.send, Click(id=f"click-{number}", user="GM", gm=True, **details))
    return data_dir


@pytest.fixture
def data_dir(played, tmp_path):
    return shutil.copytree(played, tmp_path / "data")


def test_log_prints_results_and_marks_the_undone(data_dir):
    lines = run("log", "--data", data_dir).output.splitlines()
    assert lines[1] == "    *Þóra* <b> takes 5 damage: 100 → 95 hp."
    assert lines[2].endswith("Damage: *Þóra* <b> (undone)")
    assert len(lines) == 4


def test_in_markdown_a_name_stays_text(data_dir, tmp_path):
    run("log", "tea", "--data", data_dir, "--markdown", "--to", tmp_path / "log.md")
    lines = (tmp_path / "log.md").read_text(encoding="utf-8").splitlines()
    assert lines[0] == r"# Doom \& Tea Parties"
    assert r"  - \*Þóra\* \<b\> takes 5 damage: 100 → 95 hp." in lines
    assert lines[-1].endswith("**~~ (undone)")


def test_log_can_start_from_a_day(data_dir):
    assert run("log", "--data", data_dir, "--since", "2999-01-01").output == ""


def test_log_names_the_campaigns_that_it_has(data_dir):
    result = run("log", "nonesuch", "--data", data_dir)
    assert result.exit_code == 2
    assert "Doom & Tea Parties" in result.output


def test_doctor_finds_nothing_wrong_and_tells_of_the_open_question(data_dir):
    result = doctor(data_dir)
    assert result.exit_code == 0
    assert re.search("Doom & Tea Parties waits for an answer: .*Splinter", result.output)


def test_doctor_makes_no_data_folder(tmp_path):
    assert "No campaign has paired yet" in doctor(tmp_path / "new").output
    assert not (tmp_path / "new").exists()


def test_a_port_in_use_is_explained(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        results = run("serve", "--no-browser", "--data", data_dir, "--port", port), doctor(data_dir, port)
    assert [result.exit_code for result in results] == [2, 1]
    assert all(f"Port {port} is in use" in result.output for result in results)


def test_a_second_bridge_is_refused(data_dir):
    with Bridge(data_dir, LIBRARY):
        second = run("serve", "--no-browser", "--data", data_dir, "--port", 0)
        assert "A bridge is running" in doctor(data_dir).output
    assert second.exit_code == 2
    assert "Another bridge is already running" in second.output


def test_doctor_explains_a_full_disk(data_dir, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Usage", "free")(0))
    assert "Free some space" in doctor(data_dir).output


def test_doctor_and_log_explain_a_damaged_journal_and_leave_it_there(data_dir):
    (journal,) = data_dir.glob("*.sqlite3")
    journal.write_bytes(b"rubbish" * 1000)
    for result in (doctor(data_dir), run("log", "--data", data_dir)):
        assert f"{journal.name} is damaged" in result.output
    assert journal.read_bytes() == b"rubbish" * 1000


def test_a_damaged_list_of_campaigns_is_set_aside_and_pairing_again_finds_the_journal(data_dir):
    (data_dir / "campaigns.json").write_text("{", encoding="utf-8")
    assert "pair each campaign again" in doctor(data_dir).output
    with Bridge(data_dir, LIBRARY) as bridge:
        bridge.pair("maptool", "", Pair(code=bridge.pairing.code, world="w"))
    assert "found damaged and set aside" in doctor(data_dir).output
    assert "takes 5 damage" in run("log", "--data", data_dir).output


def test_doctor_explains_a_vtt_side_of_another_version(data_dir):
    with running(Bridge(data_dir, LIBRARY)) as port, closing(PostClient(port, "/vtt/maptool/2")) as client:
        client.send({})
    assert "MapTool side is newer than the bridge" in doctor(data_dir).output


@pytest.mark.parametrize("vtt", ["foundry", "maptool"])
@pytest.mark.parametrize("how", [[], ["--zip"]])
def test_install_writes_where_it_says(tmp_path, vtt, how):
    result = run("install", vtt, "--to", tmp_path / "new", *how)
    (written,) = (tmp_path / "new").iterdir()
    assert result.output.startswith(f"Wrote {written}")


def test_install_explains_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    result = run("install", "maptool", "--to", tmp_path / "file" / "below")
    assert result.exit_code == 2
    assert "--to" in result.output


def test_log_asks_before_it_replaces_a_file(data_dir, tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("Mine.", encoding="utf-8")
    for answer in ("", "n\n"):
        assert run("log", "--data", data_dir, "--to", notes, input=answer).exit_code != 0
    assert run("log", "nonesuch", "--data", data_dir, "--to", notes, "--replace").exit_code == 2
    assert notes.read_text(encoding="utf-8") == "Mine."
    run("log", "--data", data_dir, "--to", notes, input="y\n")
    assert "takes 5 damage" in notes.read_text(encoding="utf-8")
    run("log", "--data", data_dir, "--to", notes, "--markdown", "--replace")
    assert notes.read_text(encoding="utf-8").startswith("# Doom")


def test_log_explains_a_file_that_it_cannot_write(data_dir, tmp_path):
    result = run("log", "--data", data_dir, "--to", tmp_path / "no folder" / "notes.md")
    assert result.exit_code == 2
    assert "notes.md" in result.output


def test_no_command_lets_a_title_steer_the_terminal(data_dir):
    listed = data_dir / "campaigns.json"
    title = listed.read_text(encoding="utf-8").replace("Doom", r"\u001b]0;owned\u0007\u009b2JDoom")
    listed.write_text(title.replace('"trollsmyth"', '"gone"'), encoding="utf-8")
    outputs = [
        run(*command, "--data", data_dir, color=True).output
        for command in (["log", "nonesuch"], ["log", "--markdown"], ["doctor", "--port", 0])
    ]
    with BridgeProcess(data_dir) as bridge:
        outputs.append(bridge.process.stdout.readline().decode())
    for output in outputs:
        assert "owned" in output
        assert not re.search("\x1b]|\x07|\x9b", output)


def test_a_second_start_opens_the_console_of_the_first(data_dir, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with BridgeProcess(data_dir) as first:
        second = run("serve", "--data", data_dir)
    assert second.exit_code == 0
    assert opened == re.findall(r"http://\S+#secret=\S+", first.output)
    assert opened[0] in second.output


@pytest.mark.skipif(sys.platform == "win32", reason="there a process can only be killed")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_bridge_that_is_told_to_stop_leaves_whole_journals_and_no_link(data_dir, name):
    with BridgeProcess(data_dir) as bridge, closing(SocketClient(bridge.port, "/vtt/plain/1")) as client:
        client.send({"type": "pair", "code": bridge.code, "world": "w"})
        assert (data_dir / "console.link").stat().st_mode & 0o077 == 0
        bridge.process.send_signal(getattr(signal, name))
        bridge.process.wait(30)
    assert [*data_dir.glob("*-wal"), *data_dir.glob("*.link")] == []


def test_every_command_that_reads_rules_finds_them_by_the_data_folder(tmp_path):
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    commands += [inner for command in commands for inner in getattr(command, "commands", {}).values()]
    options = {command.name: {name for each in command.params for name in each.opts} for command in commands}
    assert [name for name, names in options.items() if "--rules" in names and "--data" not in names] == []

    run("new", "mine", "--data", tmp_path)
    (tmp_path / "fight.toml").write_text('ruleset = "mine"\ntokens.orc.hp = 1', encoding="utf-8")
    assert run("play", tmp_path / "fight.toml", "--data", tmp_path).exit_code == 0


def test_a_start_from_a_shortcut_that_fails_waits_to_be_read(data_dir, monkeypatch):
    monkeypatch.setattr(click, "pause", lambda: click.echo("Paused."))
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = run("serve", "--pause", "--data", data_dir, "--port", other.getsockname()[1])
    assert re.fullmatch("Port .* is in use .*\nPaused.\n", result.output)
    assert result.exit_code == 2
