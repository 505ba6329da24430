"""A data folder that cannot be used, and advice that fits the cause."""

import os
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.game import LIBRARY
from tests.server.table import Server, Table
from trollbridge.campaign.files import StorageError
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
@pytest.mark.parametrize("played", [False, True])
def test_a_read_only_folder_is_called_that(played):
    with TemporaryDirectory() as name:
        folder = Path(name)
        if played:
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
