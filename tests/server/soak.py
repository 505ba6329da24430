"""Several clients click at once through both transports, while connections drop and the bridge is killed.

python -m tests.server.soak --clicks 10000 --kills 100
"""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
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
        (details,) = random.choices([attack, fireball, {"action": "undo"}, undo_on_a_card], [8, 10, 1, 1])
        return Click(id=id, user="GM", gm=True, **details)

    def next_message(self):
        with self.lock:
            if not self.unsent or (len(self.awaited) >= AHEAD and self.unsent[-1].action != "answer"):
                return Next()
            made = self.unsent.pop()
            if made.options.get("result") == LATEST_CARD:
                made = made.but(options={"result": self.latest_card})
            if made.action not in ("answer", "undo"):  # those may end in another click's card
                self.awaited.add(made.id)
            return made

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
                self.table.apply(
                    apply.model_copy(update={"operations": apply.operations[:stop_at], "cards": ()})
                )
                raise Dropped
            report = self.table.apply(apply)
            if report.type == "done":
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

        by_chat = {token.name: HP for token in tokens.values()}
        for card in self.table.chat.values():
            hurts = re.findall(r"^(\w+ \w) takes ([0-9]+) damage", "\n".join(card.lines), re.MULTILINE)
            for name, amount in hurts if card.id not in self.undone else ():
                by_chat[name] -= int(amount)
            question = self.asked.get(f"{card.id}?1", "")
            if hurts and "Splinter" in question:
                assert re.search(rf"\b{hurts[0][1]}\b", question), "dice were rolled again after a question"
            self.counts[f"refused: {card.lines[-1]}" if card.kind == "refusal" else f"{card.kind} cards"] += 1
        assert by_chat == {token.name: token.hp for token in tokens.values()}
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
            reply = table.understand(self.client.send(table.spell(message)))
            self._maybe_drop()
            if reply.type == "read":
                message = campaign.read(reply)
            elif reply.type == "apply":
                stops = self.random.random() < DROPS
                message = campaign.apply(
                    reply, self.random.randint(0, len(reply.operations)) if stops else None
                )
            else:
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


def soak(data_dir, clicks, kills, seed):
    random = Random(seed)
    with BridgeProcess(data_dir) as bridge:
        campaigns = [Campaign("foundry", bridge, bridge.code, clicks // 2, random)]
        campaigns.append(Campaign("maptool", bridge, bridge.next_code(), clicks // 2, random))
        players = [
            Player(campaign, f"GM {n}", random.random()) for campaign in campaigns for n in range(CLIENTS)
        ]
        stop = Event()
        with ThreadPoolExecutor(len(players)) as pool:
            running = [pool.submit(player.play, stop) for player in players]
            try:
                for handed_in in sorted(random.sample(range(clicks - CLIENTS), kills)):
                    _wait(campaigns, running, lambda n=handed_in: _handed_in(campaigns) > n)
                    time.sleep(random.random() / 50)
                    bridge.kill()
                    bridge.start()
                _wait(campaigns, running, lambda: _is_over(campaigns, players, data_dir))
                for campaign in campaigns:
                    campaign.undo_once_more()
                _wait(campaigns, running, lambda: _is_over(campaigns, players, data_dir))
            finally:
                stop.set()
        assert bridge.errors() == ""
    for campaign in campaigns:
        campaign.check(data_dir)
    return sum((campaign.counts for campaign in campaigns), Counter())


def _handed_in(campaigns):
    return sum(len(campaign.all_clicks & campaign.accepted) for campaign in campaigns)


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


def _wait(campaigns, running, is_ready):
    progress, deadline = None, None
    while not is_ready():
        for player in running:
            if player.done():
                player.result()
        if progress != (progress := _handed_in(campaigns)):
            deadline = time.monotonic() + STALL
        assert time.monotonic() < deadline, "the campaigns have stalled"
        time.sleep(0.01)


@click.command()
@click.option("--clicks", default=10_000)
@click.option("--kills", default=100)
@click.option("--seed", default=1)
def main(clicks, kills, seed):
    started = time.monotonic()
    with TemporaryDirectory() as folder:
        counts = soak(Path(folder), clicks, kills, seed)
    print(f"{clicks} clicks and {kills} kills held, in {time.monotonic() - started:.0f} s")
    for what, count in sorted(counts.items()):
        print(f"{count:8} {what}")


if __name__ == "__main__":
    main()
