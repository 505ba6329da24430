"""What the work on one campaign's clicks has to hand, and the ways in which a click can leave it."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence

from ...campaign.click import Click
from ...campaign.entry import Entry, Presence, TokenChange
from ...campaign.queue import Queue
from ...dice import Draw
from ...errors import Refusal
from ...rules import RuleSet, Token
from .. import cards
from ..adapter import Adapter, Setting
from ..protocol import Apply, Card
from .roster import Roster

MAX_NOTICES = 5  # kept for a VTT that is away; the oldest give way

SettingFor = Callable[[RuleSet | None], Setting]
"""The campaign's setting. Given a rule set, it uses that one, and its own may then be broken."""


class ClickContext:
    def __init__(self, adapter: Adapter, queue: Queue, setting: SettingFor, draw: Draw) -> None:
        self.queue = queue
        self.draw = draw
        self.outbox: dict[str, Apply] = {}  # cards that change no token and need no journal
        self._adapter = adapter
        self._setting = setting
        self._roster: Roster | None = None
        self._settled: tuple[str, Apply] | None = None  # the latest result, and the text that it is kept as

    def roster(self, entry: Entry) -> Roster:
        """Under the rule set by which the entry first asked a question, if it has."""
        setting = self._setting(self.queue.journal.ruleset(entry.rules) if entry.rules else None)
        self._roster = Roster(entry.id, self._adapter, setting, self._roster)
        self._roster.items = {entry.click.actor: entry.click.item}
        return self._roster

    def settle(
        self,
        entry: Entry,
        roster: Roster,
        tokens: Mapping[str, Token],
        stamps: Mapping[str, str],
        told: Sequence[Card] = (),
        struck: Sequence[str] = (),
    ) -> None:
        """Journals the result that makes the tokens so. `struck` names the cards that it undoes."""
        apply = Apply(
            id=entry.id,
            operations=roster.operations(tokens, stamps),
            cards=tuple(told),
            undone=tuple(struck),
            closed=entry.asked,
        )
        changes = {
            address: TokenChange(before=roster.tokens[address], after=after, earlier=roster.stamps[address])
            for address, after in tokens.items()
        }
        state = "sent" if apply.operations or apply.cards or apply.closed else "done"
        delivery, descending = apply.model_dump_json(), roster.setting.ruleset.ac.descending
        self._settled = delivery, apply
        self.queue.save(
            entry.but(state=state, is_result=True, changes=changes, descending=descending, delivery=delivery)
        )

    def delivery_of(self, entry: Entry) -> Apply:
        if self._settled and self._settled[0] == entry.delivery:
            return self._settled[1]
        return Apply.model_validate_json(entry.delivery)

    def refuse(self, entry: Entry, refusal: Refusal) -> None:
        self.queue.save(ended(entry, cards.refusal_card(entry.click, self.present(entry), refusal)))

    def present(self, entry: Entry) -> dict[str, Presence]:
        """Every token that has been read for it, as last reported."""
        roster = self._roster
        return entry.present | (roster.present if roster and roster.id == entry.id else {})

    def let_go(self, entry: Entry) -> None:
        """For a click that has nothing to do, and nothing to say."""
        self.queue.save(entry.but(state="done"))

    def ask(self, entry: Entry) -> None:
        self.queue.save(entry)
        self.show_question(entry)

    def holds_up(self, entry: Entry, tokens: Collection[str]) -> bool:
        """Puts the click behind any open question about these tokens."""
        holder = self.queue.holder(entry, tokens)
        if holder:
            self.queue.save(entry.but(state="waiting", also=tuple(sorted({*entry.also, *tokens}))))
            if not (entry.click.automatic and holder.click.automatic):  # one step of the tracker asks once
                self.show_question(holder, waiting=entry.click)
        return holder is not None

    def show_question(self, entry: Entry, waiting: Click | None = None) -> None:
        card = cards.question_card(entry, waiting)
        self.outbox[card.id] = Apply(id=card.id, cards=(card,), closed=entry.asked[:-1])

    def withdraw_question(self, id: str) -> None:
        self.outbox = {key: apply for key, apply in self.outbox.items() if apply.cards[0].question != id}

    def notice(self, title: str, lines: Sequence[str]) -> None:
        notices = [id for id, apply in self.outbox.items() if apply.cards[0].kind == "notice"]
        if len(notices) >= MAX_NOTICES:
            del self.outbox[notices[0]]
        card = cards.notice_card(f"notice-{secrets.token_hex(8)}", title, lines)
        self.outbox[card.id] = Apply(id=card.id, cards=(card,))


def ended(entry: Entry, card: Card) -> Entry:
    """The entry, with no result but this card."""
    apply = Apply(id=entry.id, cards=(card,), closed=entry.asked)
    return entry.undecided().but(state="sent", question=None, delivery=apply.model_dump_json())
