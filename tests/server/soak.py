"""Several clients click at once through both transports, while connections drop, the bridge is killed
and older saves are loaded.

python -m tests.server.soak --clicks 10000 --kills 100 --restores 50
"""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from copy import copy, deepcopy
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Lock

import click
from websockets.exceptions import WebSocketException

from tests.game import KNIGHT, LIBRARY, OGRE
from tests.server.process import BridgeProcess
from trollbridge.campaign.click import Click
from trollbridge.campaign.journal import Journal
from trollbridge.campaign.registry import journal_path, read_campaigns
from trollbridge.rules import Token
from trollbridge.server.client import PostClient, client_for
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.adapters import load_adapter
from trollbridge.vtt.protocol import PROTOCOL, Choose, Hello, Next, Pair
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.standin_tokens import place, tokens_on

HP = 1_000_000
CLIENTS = 3  # in each campaign
AHEAD = 20  # clicks handed in whose cards have not yet come
DROPS = 0.03  # the chance, at each of the places where a connection can drop
REPLAYED = 30  # clicks between a save and its loading, at most
STALL = 60  # seconds without progress, after which the run fails
LATEST_CARD = "?"  # stands for the newest result in the chat, until the click is made


class Dropped(Exception):
    pass


class Campaign:
    """One VTT's tokens and chat, which its clients share."""

    def __init__(self, vtt, bridge, code, clicks, random):
        self.adapter, self.bridge = load_adapter(vtt), bridge
        ruleset = LIBRARY.get("trollsmyth")
        self.table = self.adapter.stand_in(ruleset)
        profile = Profiles(None).get(self.adapter, self.adapter.profile_for(self.table.facts))
        self.setting = Setting(ruleset, profile, self.table.facts)
        self.knights = [self._add(f"Knight {letter}", KNIGHT | {"shield": True}) for letter in "AB"]
        self.ogres = [self._add(f"Ogre {letter}", OGRE) for letter in "ABCDEF"]
        self.unsent = [self._random_click(f"click-{number}", random) for number in range(clicks)][::-1]
        self.all_clicks = {made.id for made in self.unsent}
        self.awaited, self.accepted, self.undone = set(), set(), set()
        self.first_seen, self.asked, self.latest_card = {}, {}, ""
        self.sent = []
        self.half_written = set()
        self.counts = Counter()
        self.lock = Lock()
        with closing(client_for(self.adapter, bridge.port)) as client:
            pair = Pair(code=code, world=vtt, facts=self.table.facts)
            self.key = client.key = self.table.converse(client.send, pair).key
            self.table.converse(client.send, Choose(ruleset="trollsmyth"))

    def _add(self, name, fields):
        token = Token.model_validate(fields | {"name": name, "hp": HP, "max_hp": HP})
        return place(self.table, token, self.adapter, self.setting)

    def _random_click(self, id, random):
        attack = {
            "action": "attack",
            "actor": random.choice(self.ogres),
            "targets": [random.choice(self.knights)],
        }
        targets = random.sample(self.ogres + self.knights, random.randint(1, 5))
        fireball = {"action": "damage", "targets": targets, "options": {"amount": "3d6", "unblockable": True}}
        undo_on_a_card = {"action": "undo", "options": {"result": LATEST_CARD}}
        turn = {"action": "end-turn", "targets": targets[:1], "round": id}
        (details,) = random.choices(
            [attack, fireball, turn, {"action": "undo"}, undo_on_a_card], [8, 10, 1, 1, 1]
        )
        return Click(id=id, user="GM", gm=True, **details)

    def next_message(self):
        with self.lock:
            if not self.unsent or (len(self.awaited) >= AHEAD and self.unsent[-1].action != "answer"):
                return Next()
            made = self.unsent.pop()
            if made.options.get("result") == LATEST_CARD:
                made = made.but(options={"result": self.latest_card})
            # Answers and undos may end in another click's card.
            if made.action not in ("answer", "undo") and made.id not in self.table.chat:
                self.awaited.add(made.id)
            self.sent.append(made)
            return made

    def save(self):
        """None while a result is half written, since no VTT saves then."""
        with self.lock:
            if self.half_written:
                return None
            kept = ("unsent", "sent", "accepted", "undone", "first_seen", "asked", "latest_card")
            chat, self.table.chat = self.table.chat, {}
            saved = {name: copy(getattr(self, name)) for name in kept} | {"table": deepcopy(self.table)}
            saved["table"].chat, self.table.chat = copy(chat), chat
            return saved

    def load(self, saved):
        """The clicks since then are made again, and so are the last before it, which must not count twice."""
        vars(self).update(saved, awaited=set(), half_written=set())
        self.unsent += reversed(self.sent[-10 * AHEAD :])
        self.counts["restores"] += 1

    def undo_once_more(self):
        """Amid questions an Undo may only cancel a click. At a quiet table it must take a result back."""
        with self.lock:
            self.unsent.append(Click(id="last-undo", user="GM", gm=True, action="undo"))
            self.all_clicks.add("last-undo")

    def read(self, read):
        with self.lock:
            return self.table.read(read)

    def apply(self, apply, stop_at=None):
        with self.lock:
            for card in apply.cards:
                if card.kind == "result":
                    assert self.first_seen.setdefault(card.id, card.rolls) == card.rolls, (
                        "dice were rolled again"
                    )
            if stop_at is not None:
                self.half_written |= {apply.id} if apply.operations[:stop_at] else set()
                self.table.apply(
                    apply.model_copy(
                        update={"operations": apply.operations[:stop_at], "cards": (), "save": ""}
                    )
                )
                raise Dropped
            report = self.table.apply(apply)
            if report.type == "done":
                self.half_written.discard(apply.id)
                self.undone.update(apply.undone)
                for card in apply.cards:
                    self._notice(card)
            return report

    def _notice(self, card):
        self.awaited.discard(card.id)
        if any(button.action == "undo" for button in card.buttons):
            self.latest_card = card.id
        if card.question and card.question not in self.asked:
            self.asked[card.question] = card.lines[-1]
            options = {
                "question": card.question,
                "choice": "no" if card.topic == "splinter" else card.default,
            }
            self.unsent.append(
                Click(id=f"{card.question}!", user="GM", gm=True, action="answer", options=options)
            )

    def check(self, data_dir):
        """The chat's account, the journal's and the tokens themselves must all agree."""
        (campaign,) = [campaign for campaign in read_campaigns(data_dir) if campaign.vtt == self.adapter.name]
        with closing(Journal(journal_path(data_dir, campaign), visitor=True)) as journal:
            entries = list(journal)
        assert self.all_clicks <= self.accepted == {entry.id for entry in entries}
        assert {entry.state for entry in entries} <= {"done", "undone"}
        tokens = tokens_on(self.table, self.knights + self.ogres, self.adapter, self.setting)

        by_journal = dict.fromkeys(tokens, HP)
        for entry in entries:
            for address, change in entry.changes.items():
                assert change.before.hp == by_journal[address], (
                    f"{entry.id} did not start where the last one ended"
                )
                by_journal[address] = change.after.hp
        assert by_journal == {address: token.hp for address, token in tokens.items()}

        by_chat = dict.fromkeys(tokens, HP)
        for card in self.table.chat.values():
            hurts = [each for each in card.amounts if each.kind == "damage"]
            for hurt in hurts if card.id not in self.undone else ():
                by_chat[hurt.token] -= hurt.amount
            question = self.asked.get(f"{card.id}?1", "")
            if hurts and "Splinter" in question:
                assert re.search(rf"\b{hurts[0].amount}\b", question), (
                    "dice were rolled again after a question"
                )
            self.counts[f"refused: {card.lines[-1]}" if card.kind == "refusal" else f"{card.kind} cards"] += 1
        assert by_chat == by_journal
        self.counts["results undone"] = len(self.undone)


class Player:
    """One client. As the protocol asks, it sends each click again until the conversation ends in `idle`."""

    def __init__(self, campaign, name, seed):
        self.campaign, self.name, self.random = campaign, name, Random(seed)
        self.client = None
        self.is_idle = False

    def play(self, stop):
        message = None
        while not stop.is_set():
            message = message or self.campaign.next_message()
            self.is_idle = self.is_idle and message.type == "next"
            try:
                reply = self._converse(message)
            except (Dropped, OSError, HTTPException, WebSocketException) as error:
                self.campaign.counts["drops"] += isinstance(error, Dropped)
                self._hang_up()
                time.sleep(0 if isinstance(error, Dropped) else 0.05)
                continue
            if reply.type == "failure":
                assert "Click again" in reply.text, reply.text
                continue
            if message.type == "click":
                self.campaign.accepted.add(message.id)
            else:
                self.is_idle = True
                time.sleep(0.03)
            message = None
        self._hang_up()

    def _converse(self, message):
        campaign, table = self.campaign, self.campaign.table
        self.client = self.client or self._connect()
        while True:
            self._maybe_drop()
            reply = table.understand(self.client.send(table.with_save(table.spell(message))))
            self._maybe_drop()
            if reply.type == "read":
                message = campaign.read(reply)
            elif reply.type == "apply":
                stops = self.random.random() < DROPS
                message = campaign.apply(
                    reply, self.random.randint(0, len(reply.operations)) if stops else None
                )
            elif reply.type != "again":
                return reply

    def _connect(self):
        campaign, adapter = self.campaign, self.campaign.adapter
        if adapter.transport == "post":
            client = PostClient(campaign.bridge.port, f"/vtt/{adapter.name}/{PROTOCOL}", self.name)
            client.key = campaign.key
            return client
        self.client = client_for(adapter, campaign.bridge.port)
        hello = Hello(key=campaign.key, world=adapter.name)
        assert campaign.table.converse(self.client.send, hello).type == "welcome"
        return self.client

    def _maybe_drop(self):
        if self.random.random() < DROPS:
            raise Dropped

    def _hang_up(self):
        if self.client:
            self.client.close()
        self.client = None


class Players(ExitStack):
    """Everyone, each in a thread, from `start` until `close`."""

    def __init__(self, campaigns, random):
        super().__init__()
        self.campaigns, self.random = campaigns, random

    def start(self):
        self.all = [
            Player(campaign, f"GM {n}", self.random.random())
            for campaign in self.campaigns
            for n in range(CLIENTS)
        ]
        stop = Event()
        pool = self.enter_context(ThreadPoolExecutor(len(self.all)))
        self.callback(stop.set)
        self.running = [pool.submit(player.play, stop) for player in self.all]

    def wait(self, is_ready):
        progress, deadline = None, None
        while not (found := is_ready()):
            for player in self.running:
                if player.done():
                    player.result()
            if progress != (progress := self.handed_in()):
                deadline = time.monotonic() + STALL
            assert time.monotonic() < deadline, "the campaigns have stalled"
            time.sleep(0.01)
        return found

    def handed_in(self):
        return sum(len(campaign.all_clicks & campaign.accepted) for campaign in self.campaigns)

    def restore(self, before):
        """Everyone saves, plays on, quits in mid-play and loads the save."""
        saves = [self.wait(campaign.save) for campaign in self.campaigns]
        later = min(self.handed_in() + self.random.randint(1, REPLAYED), before)
        self.wait(lambda: self.handed_in() >= later)
        self.close()
        for player in self.running:
            player.result()
        for campaign, saved in zip(self.campaigns, saves, strict=True):
            campaign.load(saved)
        self.start()


def soak(data_dir, clicks, kills, restores, seed):
    random = Random(seed)
    with BridgeProcess(data_dir) as bridge:
        campaigns = [Campaign("foundry", bridge, bridge.code, clicks // 2, random)]
        campaigns.append(Campaign("maptool", bridge, bridge.next_code(), clicks // 2, random))
        faults = ["kill"] * kills + ["restore"] * restores
        random.shuffle(faults)
        with Players(campaigns, random) as players:
            players.start()
            for fault, due in zip(
                faults, sorted(random.sample(range(clicks - CLIENTS), len(faults))), strict=True
            ):
                players.wait(lambda due=due: players.handed_in() > due)
                if fault == "restore":
                    players.restore(before=clicks)
                else:
                    time.sleep(random.random() / 50)
                    bridge.kill()
                    bridge.start()
            players.wait(lambda: _is_over(campaigns, players.all, data_dir))
            for campaign in campaigns:
                campaign.undo_once_more()
            players.wait(lambda: _is_over(campaigns, players.all, data_dir))
        assert bridge.errors() == ""
    for campaign in campaigns:
        campaign.check(data_dir)
    return sum((campaign.counts for campaign in campaigns), Counter())


def _is_over(campaigns, players, data_dir):
    if any(campaign.unsent or campaign.all_clicks - campaign.accepted for campaign in campaigns):
        return False
    if not all(player.is_idle for player in players):
        return False
    for campaign in read_campaigns(data_dir):
        with closing(Journal(journal_path(data_dir, campaign), visitor=True)) as journal:
            if journal.open_entries():
                return False
    return True


@click.command()
@click.option("--clicks", default=10_000)
@click.option("--kills", default=100)
@click.option("--restores", default=50)
@click.option("--seed", default=1)
def main(clicks, kills, restores, seed):
    started = time.monotonic()
    with TemporaryDirectory() as folder:
        counts = soak(Path(folder), clicks, kills, restores, seed)
    print(f"{clicks} clicks and {kills} kills held, in {time.monotonic() - started:.0f} s")
    for what, count in sorted(counts.items()):
        print(f"{count:8} {what}")


if __name__ == "__main__":
    main()
