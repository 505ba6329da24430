"""Campaigns that are restored from an older save, or copied. A save is a deep copy of a stand-in."""

import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner
from pydantic_core import from_json, to_json

from tests.game import KNIGHT, LIBRARY, OGRE, refusal, text_of
from trollbridge.campaign.click import Click
from trollbridge.cli import main
from trollbridge.dice import seeded_draw
from trollbridge.rules import Token
from trollbridge.server import Bridge
from trollbridge.server.session import Session
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.adapters import load_adapter
from trollbridge.vtt.protocol import Choose, Hello, Next, Pair
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.standin_tokens import place, tokens_on
from trollbridge_adapters.maptool.standin import MapToken

RELEASED = Path(__file__).with_name("released")  # written by 0.1.0; never edit it


class Gm:
    """Has one campaign open at a time."""

    def __init__(self, vtt, folder):
        self.folder, self.adapter = folder, load_adapter(vtt)
        self.bridge = self.session = None
        self.key = ""
        self._numbers = count(1)
        self.table = self.adapter.stand_in(LIBRARY.get("trollsmyth"))
        self._start()
        self.pair()
        self.choose("trollsmyth")
        self.knight, self.ogre = self.add("Knight", KNIGHT | {"shield": True}), self.add("Ogre", OGRE)

    def _start(self):
        self.bridge = Bridge(self.folder, LIBRARY, draw=seeded_draw(1))
        self.session = None

    def close(self):
        self.bridge.close()

    def restart(self, lose=None):
        self.close()
        for path in self.folder.glob(lose) if lose else ():
            path.unlink()
        self._start()

    def connect(self):
        wake = (lambda: None) if self.adapter.transport == "websocket" else None
        return Session(self.bridge, self.adapter, "1", "", wake)

    def say(self, message, session=None):
        session = session or self.session
        return self.table.converse(
            lambda sent: from_json(session.receive(to_json(sent | {"key": self.key}))), message
        )

    def pair(self):
        self.session = self.connect()
        pair = Pair(code=self.bridge.pairing.code, world="w", title="Caves", facts=self.table.facts)
        self.key = self.say(pair).key

    def choose(self, ruleset, **more):
        return self.say(Choose(ruleset=ruleset, **more))

    def save(self):
        return deepcopy(self.table)

    def load(self, save, **hello):
        """Gives the cards that greet the GM."""
        if self.session:
            self.session.close()
        self.table, self.session = deepcopy(save), self.connect()
        self.welcome = self.say(Hello(key=self.key, world="w", **hello))
        return self.send(Next())

    def send(self, message):
        posted = len(self.table.chat)
        reply = self.say(message)
        assert reply.type == "idle", reply
        return list(self.table.chat.values())[posted:]

    def click(self, action, *targets, **details):
        details = {"id": f"click-{next(self._numbers)}"} | details
        return self.send(Click(user="GM", gm=True, action=action, targets=targets, **details))

    def hit(self, amount):
        return self.click("damage", self.ogre, options={"amount": amount})

    def ask(self):
        """The ogre hits the knight, who may give up his shield."""
        (question,) = self.click("attack", self.knight, actor=self.ogre, dice="attack 19; damage 7")
        return question

    def press(self, card, label):
        (button,) = [button for button in card.buttons if button.label == label]
        return self.click(button.action, options=button.options)

    @property
    def setting(self):
        profile = Profiles(None).get(self.adapter, self.adapter.profile_for(self.table.facts))
        return Setting(LIBRARY.get("trollsmyth"), profile, self.table.facts)

    def add(self, name, fields):
        return place(self.table, Token.model_validate(fields | {"name": name}), self.adapter, self.setting)

    def token(self, address):
        return tokens_on(self.table, [address], self.adapter, self.setting)[address]

    def logs(self):
        """What the ogre has taken, by each campaign's log."""

        def blows(campaign):
            log = CliRunner().invoke(main, ["log", campaign.name, "--data", str(self.folder)]).output
            return [int(line.split()[2]) for line in log.splitlines() if "Ogre takes" in line]

        return {campaign.name: blows(campaign) for campaign in self.bridge.registry.campaigns.values()}


@pytest.fixture(params=["foundry", "maptool"])
def gm(request, tmp_path):
    with closing(Gm(request.param, tmp_path)) as gm:
        yield gm


def questions(cards):
    return [card for card in cards if card.kind == "question"]


def test_rounds_played_again_after_a_restore_are_counted_again(gm):
    gm.click("add-wound", gm.knight, options={"condition": "bleeding-out", "lasts": "9 rounds"})
    saved = gm.save()
    for _ in range(3):
        gm.load(saved)
        for round in "123":  # a tracker may well give its steps the same ids again
            gm.click("end-turn", id=f"turn-{round}", actor=gm.knight, round=round, automatic=True)
        assert "dies in 6 rounds" in text_of(gm.click("status", gm.knight))


def test_a_restored_save_is_the_same_campaign_as_it_stood(gm):
    gm.hit(1)
    gm.hit(2)
    saved = gm.save()
    gm.click("undo")
    gm.hit(4)
    gm.restart()
    assert "older save" in text_of(gm.load(saved))
    gm.hit(8)
    assert gm.logs() == {"Caves": [1, 2, 8]}
    for left in (97, 99, 100):
        gm.click("undo")
        assert gm.token(gm.ogre).hp == left


def test_the_latest_save_is_opened_without_a_word(gm):
    gm.hit(1)
    gm.restart()
    assert gm.load(gm.save()) == []


def test_a_copy_has_its_own_rules(gm):
    original = gm.save()
    gm.choose("bastards-blade")
    copy = gm.save()
    for save, ruleset in [(original, "trollsmyth"), (copy, "bastards-blade")] * 2:
        gm.load(save)
        assert gm.welcome.ruleset == ruleset
        assert ("Party" in text_of(gm.click("initiative", gm.knight))) == (ruleset == "bastards-blade")


def test_a_copy_has_its_own_questions(gm):
    copy = gm.save()
    question = gm.ask()
    original = gm.save()

    assert questions(gm.load(copy)) == []
    assert "already been answered" in refusal(gm.press(question, "No"))
    assert gm.token(gm.knight).hp == 20

    gm.load(original)
    gm.press(question, "No")
    assert gm.token(gm.knight).hp == 13


def test_a_question_that_was_open_at_the_save_is_asked_again_on_the_same_dice(gm):
    question = gm.click("damage", gm.knight, options={"amount": "1d12"})[0]
    gm.click("heal", gm.knight, options={"amount": 1})
    saved = gm.save()
    gm.press(question, "No")
    left = gm.token(gm.knight).hp

    (again,) = questions(gm.load(saved))[:1]
    gm.press(again, "No")
    assert gm.token(gm.knight).hp == left


def test_each_copy_has_its_own_log_and_undo(gm):
    gm.hit(1)
    saves = dict.fromkeys((10, 20, 30), gm.save())
    for evening in (1, 2):
        for tens in saves:
            gm.restart()
            gm.load(saves[tens])
            gm.hit(tens + evening)
            saves[tens] = gm.save()
    assert gm.logs() == {"Caves": [1, 31, 32], "Caves (2)": [1, 11, 12], "Caves (3)": [1, 21, 22]}
    for tens, save in saves.items():
        gm.load(save)
        gm.click("undo")
        assert gm.token(gm.ogre).hp == 100 - 1 - (tens + 1)


def test_a_copy_that_the_vtt_names_is_a_campaign_of_its_own_at_once(gm):
    gm.load(gm.save(), place="caves")
    gm.hit(1)
    saved = gm.save()
    gm.load(saved, place="caves-copy", title="More caves")
    gm.hit(2)
    assert gm.load(saved, place="caves") == []
    gm.hit(4)
    assert gm.logs() == {"Caves": [1, 4], "More caves": [1, 2]}


def test_a_save_plays_right_on_a_bridge_that_has_lost_everything(gm):
    original = gm.save()
    gm.choose("bastards-blade")
    gm.hit(1)
    copy = gm.save()
    gm.restart(lose="[cj]*")
    gm.pair()
    gm.load(copy)
    assert gm.welcome.ruleset == "bastards-blade"
    gm.hit(2)
    gm.load(original)
    assert gm.welcome.ruleset == "trollsmyth"
    gm.hit(4)
    assert [4] in gm.logs().values()


def test_a_client_that_is_a_moment_behind_another_restores_nothing(gm):
    opening = Hello(key=gm.key, world="w") if gm.adapter.transport == "websocket" else Next()
    late = gm.table.with_save(gm.table.spell(opening))
    gm.hit(1)
    gm.session.close()
    assert from_json(gm.connect().receive(to_json(late | {"key": gm.key})))["type"] == "again"
    assert gm.load(gm.save()) == []
    assert gm.logs() == {"Caves": [1]}


@pytest.mark.parametrize("gm", ["maptool"], indirect=True)
def test_a_client_that_is_behind_on_two_occasions_restores_nothing(gm):
    late = to_json(gm.table.with_save(gm.table.spell(Next())) | {"key": gm.key})
    for amount in (1, 2):
        gm.hit(amount)
        assert from_json(gm.connect().receive(late))["type"] == "again"
    assert gm.send(Next()) == []
    assert gm.logs() == {"Caves": [1, 2]}


def test_a_garbled_save_is_reported_and_set_up_mends_it(gm):
    gm.hit(1)
    gm.table.save = "garbled"
    gm.session.close()
    gm.session = gm.connect()
    assert gm.say(Hello(key=gm.key, world="w")).ruleset == ""
    assert "choice of rules cannot be read" in text_of(gm.send(Next()))
    gm.choose("trollsmyth")
    gm.hit(2)
    assert gm.logs() == {"Caves": [1, 2]}


@pytest.fixture
def upgraded(tmp_path):
    """An ogre had nine rounds to live in the older save. Three were played, and the knight has a question."""
    stored = json.loads((RELEASED / "saves.json").read_bytes())
    with closing(Gm("maptool", tmp_path)) as gm:
        gm.close()
        gm.folder = tmp_path / "released"
        gm.folder.mkdir()
        shutil.copy(RELEASED / "campaigns.json", gm.folder)
        (journal,) = RELEASED.glob("*.sql")
        with closing(sqlite3.connect(gm.folder / f"{journal.stem}.sqlite3")) as database:
            database.executescript(journal.read_text(encoding="utf-8"))
        gm.restart()
        gm.key, gm.table.save = stored.pop("key"), ""
        saves = {}
        for name, tokens in stored.items():
            gm.table.tokens = {
                address: MapToken(**token | {"states": set(token["states"])})
                for address, token in tokens.items()
            }
            saves[name] = gm.save()
        yield gm, saves


def rounds_left_after(gm, rounds):
    for round in rounds:
        gm.click("end-turn", actor=gm.ogre, round=round, automatic=True)
    return int(text_of(gm.click("status", gm.ogre)).split("dies in ")[1].split()[0])


def test_a_campaign_of_the_first_release_goes_on_whole(upgraded):
    gm, saves = upgraded
    (question,) = gm.load(saves["latest"])
    assert (gm.welcome.ruleset, gm.welcome.addons) == ("trollsmyth", ("reason",))
    gm.press(question, "No")
    assert (gm.token(gm.knight).hp, gm.logs()) == (13, {"Caves": [1]})
    assert rounds_left_after(gm, "23") == 6
    for _ in range(2):
        gm.click("undo")
    assert (gm.token(gm.knight).hp, gm.token(gm.ogre).hp, rounds_left_after(gm, "4")) == (20, 100, 5)


def test_an_older_save_of_the_first_release_keeps_its_rules_and_has_its_rounds_to_come(upgraded):
    gm, saves = upgraded
    gm.load(saves["latest"])
    gm.choose("bastards-blade")
    gm.hit(2)
    gm.load(saves["older"])
    assert (gm.welcome.ruleset, rounds_left_after(gm, "123")) == ("trollsmyth", 6)


def ac_in(cards):
    return next(line for line in text_of(cards).splitlines() if "AC" in line)


@pytest.mark.parametrize(("answer", "ac"), [(None, 14), ("descending", 14), ("ascending", 5)])
def test_a_change_of_scale_asks_which_way_the_tokens_run(tmp_path, answer, ac):
    with closing(Gm("maptool", tmp_path)) as gm:
        asked = gm.choose("trollsmyth-5e").question
        assert (asked.id, asked.preset) == ("ac", "descending")
        if answer:
            assert gm.choose("trollsmyth-5e", ac=answer).question is None
        gm.restart()
        gm.load(gm.save())
        assert f"AC {ac}" in ac_in(gm.click("status", gm.ogre))


def test_nothing_is_asked_where_the_scale_is_the_same_or_the_game_system_fixes_it(gm):
    assert gm.choose("trollsmyth", addons=["reason"]).question is None
    assert (gm.choose("trollsmyth-5e").question is None) == (gm.adapter.name == "foundry")


def test_a_script_keeps_its_scale_once_it_has_played_and_is_told_so(tmp_path):
    with closing(Gm("plain", tmp_path)) as gm:
        gm.choose("trollsmyth-5e")
        assert "AC 5" in ac_in(gm.click("status", gm.ogre))
        gm.choose("trollsmyth")
        said = text_of(gm.click("status", gm.ogre))
        assert "AC 14" in said and "still read as ascending" in said
