"""A data folder that cannot be used, and advice that fits the cause."""

import os
import re
import shutil
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from tests.game import LIBRARY, text_of
from tests.server.table import TRANSPORTS, Server, Table
from trollbridge.campaign.files import StorageError
from trollbridge.cli import main
from trollbridge.server import Bridge
from trollbridge.vtt.protocol import Choose

NOBODY = 65534


@contextmanager
def without_root():
    """Root may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(sys.platform == "win32", reason="a folder has no read-only mode there")
@pytest.mark.parametrize("is_used", [False, True])
def test_a_read_only_folder_is_called_that(is_used):
    with TemporaryDirectory() as name:
        folder = Path(name)
        if is_used:
            Bridge(folder, LIBRARY).close()
            (folder / "bridge.lock").chmod(0o444)
        folder.chmod(0o555)
        with without_root(), pytest.raises(StorageError, match="read-only") as refusal:
            Bridge(folder, LIBRARY).close()
    assert "space" not in str(refusal.value)


def test_a_garbled_lock_file_is_made_anew_and_still_locks(tmp_path):
    (tmp_path / "bridge.lock").write_bytes(b"rubbish" * 100)
    with Bridge(tmp_path, LIBRARY), pytest.raises(StorageError, match="already running"):
        Bridge(tmp_path, LIBRARY)


def test_a_journal_that_another_program_holds_is_called_that(tmp_path):
    with Server(tmp_path) as server:
        table = Table(server)
        (journal,) = tmp_path.glob("*.sqlite3")
        with closing(sqlite3.connect(journal)) as other:
            other.execute("BEGIN EXCLUSIVE")
            text = table.say(table.hit()).text
        assert f"Another program has {journal} open" in text
        assert "space" not in text
        table.say(table.hit())
        assert table.hp == 99


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_a_list_of_campaigns_that_another_program_holds_is_called_that(tmp_path):
    with Server(tmp_path) as server:
        table = Table(server)
        with (tmp_path / "campaigns.json").open():
            assert "Another program has" in table.say(Choose(ruleset="trollsmyth", addons=("flaws",))).text
        assert table.say(Choose(ruleset="trollsmyth", addons=("flaws",))).addons == ("flaws",)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def played(data_dir, *amounts):
    with Server(data_dir) as server:
        table = Table(server)
        for amount in amounts:
            table.say(table.make("damage", table.ogre, options={"amount": amount}))
    (journal,) = data_dir.glob("*.sqlite3")
    return table, journal


def empty(path):
    path.write_bytes(b"")


@pytest.mark.parametrize("lose", [Path.unlink, empty])
def test_a_lost_journal_is_reported_by_doctor_log_and_the_next_click(tmp_path, lose):
    table, journal = played(tmp_path, 5)
    lose(journal)
    results = run("doctor", "--data", tmp_path, "--port", 0), run("log", "--data", tmp_path)
    assert [result.exit_code for result in results] == [1, 2]
    assert all(f"{journal.name} is missing or empty" in result.output for result in results)
    with Server(tmp_path) as table.server:
        table.client = table.another_tab()
        table.say(table.hit())
    assert text_of(table.chat.values()).count("journal was missing") == 1
    assert table.hp == 94
    assert run("doctor", "--data", tmp_path, "--port", 0).exit_code == 0


@pytest.mark.parametrize("vtt", TRANSPORTS)
def test_a_new_campaign_has_lost_no_journal(tmp_path, vtt):
    with Server(tmp_path) as server:
        table = Table(server, vtt)
        assert run("log", "--data", tmp_path).exit_code == 0
        table.say(table.hit())
    assert "missing" not in text_of(table.chat.values())


def until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="there an open file cannot be deleted")
def test_a_journal_that_is_deleted_in_play_is_reported_and_begun_anew(tmp_path):
    with Server(tmp_path) as server:
        table = Table(server)
        next(tmp_path.glob("*.sqlite3")).unlink()
        until(
            lambda: (
                table.say(table.make("status", table.ogre)) and "was missing" in text_of(table.chat.values())
            )
        )
        table.say(table.hit())
    assert "takes 1 damage" in run("log", "--data", tmp_path).output


def test_results_reach_the_journals_own_file_without_the_bridge_being_stopped(tmp_path):
    def backup_holds_it():
        for path in (tmp_path / "data" / "campaigns.json", *tmp_path.glob("data/*.sqlite3")):
            shutil.copy(path, tmp_path)
        return "takes 1 damage" in run("log", "--data", tmp_path).output

    with Server(tmp_path / "data") as server:
        table = Table(server)
        table.say(table.hit())
        until(backup_holds_it)


@pytest.mark.parametrize("spoilt", ["'rubbish'", "json_set(entry, '$.delivery', 'rubbish')"])
def test_one_bad_row_costs_the_log_only_that_result(tmp_path, spoilt):
    _, journal = played(tmp_path, 1, 2, 3)
    with closing(sqlite3.connect(journal)) as connection, connection:
        connection.execute(f"UPDATE entries SET entry = {spoilt} WHERE entry LIKE '%takes 2 damage%'")
    log = run("log", "--data", tmp_path)
    assert re.findall("takes ([0-9])", log.stdout) == ["1", "3"]
    assert (log.exit_code, "1 entry cannot be read" in log.stderr) == (2, True)
    assert run("doctor", "--data", tmp_path, "--port", 0).exit_code == 1
