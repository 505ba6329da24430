"""A real server watches a real folder, while a client is connected."""

import threading
import time
from contextlib import ExitStack, closing

import pytest

from tests.game import KNIGHT, PLAIN, text_of
from tests.server.process import BridgeProcess
from tests.server.table import PostingAdapter, Server, Table
from trollbridge.rulesets import Library
from trollbridge.rulesets.importing import read_table, save_table
from trollbridge.server import Bridge, running
from trollbridge.server.client import SocketClient
from trollbridge.server.reloading import Reloader
from trollbridge.vtt.protocol import Choose, Next

ROW = "[tables.death-and-dismemberment.rows]\n11 = '{}'\n"


class WatchingServer(Server):
    def __init__(self, folder):
        ExitStack.__init__(self)
        self.said = []
        adapters = [PLAIN, PostingAdapter()]
        self.bridge = Bridge(
            folder.path.parent, Library(folder.path), rules_dir=folder.path, adapters=adapters
        )
        reloader = Reloader(self.bridge, folder.path, self.said.append)
        self.port = self.enter_context(running(self.bridge, chores=[reloader.watch]))
        self._clients = self.enter_context(ExitStack())

    def hears(self, words):
        """Waits until the terminal says so."""
        deadline = time.monotonic() + 10
        while words not in "\n".join(self.said):
            assert time.monotonic() < deadline, self.said
            time.sleep(0.01)
        self.said.clear()


def seated(server, vtt="plain"):
    table = Table(server, vtt)
    table.say(Choose(ruleset="mine"))
    table.knight = table.add("Knight", KNIGHT)
    return table


def told(table, message=None):
    """The cards that this brings."""
    posted = len(table.chat)
    table.say(message or Next())
    return list(table.chat.values())[posted:]


def roll(table, id="death-and-dismemberment"):
    return text_of(told(table, table.make("roll-table", table.knight, options={"table": id, "row": 11})))


def test_an_edit_that_turns_the_ac_scale_leaves_the_tokens_as_they_were_and_says_so(folder):
    folder.write("")
    with WatchingServer(folder) as server:
        table = seated(server)
        folder.write("[ac]\ndescending = false")
        server.hears("mine.toml was reloaded.")
        said = text_of(told(table, table.make("status", table.knight)))
        assert "still read as descending" in said and "AC 15" in said


@pytest.mark.parametrize("vtt", ["plain", "posting"])
def test_an_edit_is_used_and_a_broken_file_leaves_the_old_rules(folder, vtt):
    path = folder.write(ROW.format("First."))
    with WatchingServer(folder) as server:
        table = seated(server, vtt)
        assert "First." in roll(table)

        folder.write(ROW.format("Second."))
        server.hears("mine.toml was reloaded.")
        [notice] = told(table)
        assert "House rules reloaded" in text_of([notice])
        assert not notice.everyone
        assert "Second." in roll(table)

        for broken, words in [
            (ROW.format("Third.")[:-4], "line 3"),
            (ROW.format("Third.") + "10.do = { inflict = 'pron' }", 'Did you mean "prone"?'),
        ]:
            folder.write(broken)
            server.hears(words)
            warning = text_of(told(table))
            assert words in warning
            assert "mine.toml" in warning
            assert "Second." in roll(table)

        path.unlink()
        server.hears("mine.toml is gone.")
        assert "mine.toml: it has gone" in text_of(told(table))
        assert "Second." in roll(table)

        folder.write(ROW.format("Second."))
        server.hears("mine.toml was reloaded.")
        assert "House rules reloaded" in text_of(told(table))


def test_a_file_that_is_broken_at_start_up_refuses_its_campaign_until_it_is_mended(folder):
    folder.write("")
    with WatchingServer(folder) as server:
        table = seated(server)
    folder.write("weapons.bow.damge = 1")
    with WatchingServer(folder) as server:
        server.hears("cannot be played until its rules are put right. " + str(folder.path / "mine.toml"))
        table.server = server
        table.client = table.another_tab()
        refusal = text_of(told(table, table.hit()))
        assert 'mine.toml: weapons.bow.damge: there is no such key. Did you mean "damage"?' in refusal
        assert table.hp == 100

        folder.write("weapons.bow.damage = 1")
        server.hears("was reloaded")
        told(table, table.hit())
        assert table.hp == 99


def test_a_new_table_and_a_profile_arrive_without_being_chosen(folder):
    folder.write("")
    profiles = folder.path / "profiles" / "plain"
    profiles.mkdir(parents=True)
    with WatchingServer(folder) as server:
        table = seated(server)
        path = save_table(read_table("Oops\nd12\n1-10 A\n11-12 Butterfingers."), Library(folder.path))
        server.hears("oops.toml was reloaded.")
        assert "Butterfingers." in roll(table, "oops")

        path.write_text("kind = 'tab", "utf-8")
        server.hears("oops.toml cannot be used")
        assert "Butterfingers." in roll(table, "oops")

        (profiles / "plain.toml").write_text("title = 'Ours'", "utf-8")
        server.hears("plain.toml")
        assert "House rules reloaded" in text_of(told(table))
        assert server.bridge.setting(table.id).profile.title == "Ours"


def shared(text, id="oops"):
    return f'kind = "tables"\n[tables.{id}]\ndice = "1d12"\nrows.1-12 = "{text}"\n'


def row_in(library):
    return library.get("trollsmyth").tables["oops"].rows["1-12"].text


@pytest.mark.parametrize(
    "copy",
    [
        "lists (Ann's conflicted copy 2027-01-02)",
        "lists.sync-conflict-20270102",
        "lists-LAPTOP",
        "Copy of lists",
    ],
)
def test_a_copy_of_a_table_never_takes_the_place_of_the_real_one(folder, copy):
    real = folder.write(shared("Real."), "lists", extends="")
    library = Library(folder.path)
    folder.write(shared("Copy."), copy, extends="")
    library.reload()
    assert row_in(library) == row_in(Library(folder.path)) == "Real."
    [(name, [error])] = [(report.path.stem, report.errors) for report in library.report() if report.errors]
    assert name == copy
    assert "lists.toml has a table with this id" in error

    real.write_text("kind = 'tab", "utf-8")
    library.reload()
    assert row_in(library) == "Real."

    real.unlink()  # some sync tools move the real one away, and fetch it again
    library.reload()
    folder.write(shared("Fetched."), "lists", extends="")
    library.reload()
    assert row_in(library) == "Fetched."


def test_a_newcomer_takes_no_id_from_a_file_in_use(folder):
    folder.write(shared("Real."), "lists", extends="")
    mine = folder.write("name = 'Real'", "my-rules")
    library = Library(folder.path)
    folder.write(shared("New."), "a", extends="")
    folder.write("name = 'New'", "My Rules")
    library.reload()
    assert (row_in(library), library.get("my-rules").name) == ("Real.", "Real")
    mine.write_text("name = 'Re", "utf-8")
    library.reload()
    assert library.get("my-rules").name == "Real"


def test_a_save_that_changes_nothing_says_nothing(folder):
    folder.write("")
    folder.write(shared("Real."), "lists", extends="")
    with WatchingServer(folder) as server:
        table = seated(server)
        roll(table)
        folder.write(shared("Real."), "lists", extends="")
        folder.write("", "other")
        server.hears("other.toml was reloaded.")
        assert told(table) == []


def test_only_what_changed_is_checked_again_and_clicks_go_on_meanwhile(folder, monkeypatch):
    for name in ("mine", "other"):
        folder.write("", name)
    folder.write("", "child", extends="other")
    folder.write("weapons.bow.damge = 1", "broken")
    checked, checking, go_on = [], threading.Event(), threading.Event()

    def slowly(rules):
        checked.append(rules.id)
        checking.set()
        assert go_on.wait(10)
        return []

    with WatchingServer(folder) as server:
        table = seated(server)
        server.hears("broken.toml cannot be used")
        monkeypatch.setattr("trollbridge.rulesets.checking.endless_loops", slowly)
        folder.write("name = 'Changed'", "other")
        assert checking.wait(10)
        told(table, table.hit())
        assert (table.hp, server.said) == (99, [])
        go_on.set()
        server.hears("other.toml was reloaded.")
    assert sorted(checked) == ["child", "other"]


def test_play_goes_on_while_nobody_reads_the_terminal(tmp_path, folder):
    with BridgeProcess(tmp_path) as bridge, closing(SocketClient(bridge.port, "/vtt/plain/1")) as client:
        client.send({"type": "pair", "code": bridge.code, "world": "w"})
        mistakes = "".join(f"weapons.bow.{'x' * 200}{number} = 1\n" for number in range(500))
        folder.write(mistakes, "wordy")  # its report is more than a pipe holds
        deadline = time.monotonic() + 10
        while "wordy" not in str(client.send({"type": "describe"})["all_rulesets"]):
            assert time.monotonic() < deadline
        assert client.send({"type": "next"})["type"] == "idle"
