"""What the work on one campaign's clicks has to hand, and the steps that such work is made of.

A piece of work is a generator. It yields what the VTT must do, and is sent the VTT's report. It may be
dropped at any yield, so whatever must last is in the journal by then.
"""

import secrets
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from ..campaign.click import Click
from ..campaign.entry import Entry
from ..campaign.queue import Queue
from ..dice import Draw
from . import cards
from .adapter import Adapter, Setting
from .protocol import Apply, Card, Conflict, Done, Read, Values

MAX_NOTICES = 5  # kept for a VTT that is away; the oldest give way

Outcome = TypeVar("Outcome")
Report = Values | Done | Conflict
Work = Generator[Read | Apply, Report, Outcome]


class Desk:
    def __init__(self, adapter: Adapter, queue: Queue, setting: Callable[[], Setting], draw: Draw) -> None:
        self.adapter = adapter
        self.queue = queue
        self.setting = setting
        self.draw = draw
        self.outbox: dict[str, Apply] = {}  # cards that change no token and need no journal

    def notice(self, title: str, lines: Sequence[str]) -> None:
        notices = [id for id, apply in self.outbox.items() if apply.cards[0].kind == "notice"]
        for id in notices[: max(len(notices) + 1 - MAX_NOTICES, 0)]:
            del self.outbox[id]
        card = cards.notice_card(f"notice-{secrets.token_hex(8)}", title, lines)
        self.outbox[card.id] = Apply(id=card.id, cards=(card,))

    def show_question(self, entry: Entry, waiting: Click | None = None) -> None:
        card = cards.question_card(entry, waiting)
        self.outbox[card.id] = Apply(id=card.id, cards=(card,), closed=entry.asked[:-1])

    def withdraw_question(self, id: str) -> None:
        self.outbox = {key: apply for key, apply in self.outbox.items() if apply.cards[0].question != id}

    def ask(self, entry: Entry) -> None:
        self.queue.save(entry)
        self.show_question(entry)


def ended(entry: Entry, card: Card) -> Entry:
    """The entry, with no result but this card."""
    apply = Apply(id=entry.id, cards=(card,), closed=entry.asked)
    return entry.undecided().but(state="sent", question=None, delivery=apply.model_dump_json())


def read(request: Read) -> Work[Values]:
    values = yield request
    assert isinstance(values, Values)  # the conversation lets through only the report that fits
    return values
