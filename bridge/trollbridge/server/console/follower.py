"""Keeps up with one campaign's journal, reading only what is new, and a little at a time."""

import asyncio
from itertools import islice, takewhile

from ...campaign.entry import CLOSED, Entry
from ...campaign.journal import Journal
from ...rules import Token
from ...rules.engine import state
from ...vtt import cards
from ...vtt.cards.log import last_seen
from ...vtt.protocol import Apply
from .chat import MAX_CARDS, Chat

PAGE = 10  # entries read at a time; a click may have to wait for that many
LOOK_BACK = 3000  # entries, which is about ten evenings


class Follower:
    def __init__(self, journal: Journal) -> None:
        self.chat = Chat()
        self.party: dict[str, Token] = {}
        self.last_result: dict[str, str] = {}  # by address: the one that left the token so
        self.journal = journal
        self._mark = ""  # an entry that is closed, up to which all has been taken in
        self._reading = asyncio.Lock()

    async def catch_up(self) -> None:
        async with self._reading:
            recent: list[Entry] = []
            seen: dict[str, Token] = {}
            results: dict[str, str] = {}
            for page in islice(self.journal.pages_back(PAGE), LOOK_BACK // PAGE):
                new = list(takewhile(lambda entry: entry.id != self._mark, reversed(page)))[::-1]
                seen = last_seen(new) | seen
                results = {address: entry.id for entry in new for address in last_seen([entry])} | results
                if len(recent) < 3 * MAX_CARDS:  # many entries have no card
                    recent = new + recent
                if len(new) < len(page):
                    break
                await asyncio.sleep(0)
            self.party = {
                address: token for address, token in (self.party | seen).items() if _is_party(token)
            }
            self.last_result = self.last_result | results
            # These are later marked as done where they stand, so the mark must not pass them.
            for entry in takewhile(lambda entry: entry.state not in ("sent", "finishing"), recent):
                self._take(entry)
                await asyncio.sleep(0)

    def _take(self, entry: Entry) -> None:
        if entry.question:
            question = cards.question_card(entry)
            self.chat.take(Apply(id=entry.id, cards=(question,), closed=entry.asked[:-1]), entry.at)
        elif entry.state in CLOSED:
            self._mark = entry.id
            if entry.delivery:
                apply = Apply.model_validate_json(entry.delivery)
                self.chat.take(apply.but(closed=entry.asked), entry.at)


def _is_party(token: Token) -> bool:
    return state.is_the_players(token) or state.side_of(token) == "party"
