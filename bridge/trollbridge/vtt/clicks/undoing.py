"""The Undo click."""

from ...campaign.click import UNDO
from ...campaign.entry import Entry
from ...campaign.undo import Undoing, take_back, undoable
from ...rules import Unread
from ...rules.answers import NO, YES
from ...rules.engine.state import is_dead
from .. import cards
from ..cards.phrases import counted
from . import answering, counting
from .context import ClickContext, ended
from .exchange import Exchange


def undo(context: ClickContext, entry: Entry) -> Exchange[None]:
    journal = context.queue.journal
    id = entry.answers.get(UNDO) or str(entry.click.options.get("result", ""))
    if not id and answering.cancel_if_latest(context, entry):
        return
    wanted = undoable(journal, id)
    entry = entry.but(answers=entry.answers | {UNDO: wanted.id})  # "the latest" may be another next time
    if context.holds_up(entry, wanted.changes):
        return

    roster = context.roster(entry)
    yield from roster.read(wanted.changes)
    while True:
        roster.insist(roster.unreadable)
        try:
            tokens = {**dict.fromkeys(roster.gone), **roster.tokens}
            undoing = take_back(journal, roster.setting.ruleset, wanted, tokens, roster.stamps)
            break
        except Unread as unread:
            yield from roster.read_more(unread)
    if context.holds_up(entry, undoing.tokens) or not _is_confirmed(context, entry, undoing):
        return

    yield from counting.uncount(undoing.entries, roster)
    changes = [
        f"{token.name} is back at {token.hp} hp."
        for address, token in undoing.tokens.items()
        if token.hp not in (None, roster.tokens[address].hp)
    ]
    changes += [
        f"{token.name} is alive again."
        for address, token in undoing.tokens.items()
        if is_dead(roster.tokens[address]) and not is_dead(token)
    ]
    card = cards.undo_card(entry.click, roster.present, undoing.entries, changes)
    entry = entry.but(undoes=tuple(undone.id for undone in undoing.entries))
    struck = [told.id for undone in undoing.entries for told in cards.cards_of(undone)]
    context.settle(entry, roster, undoing.tokens, undoing.stamps, [card], struck)


def _is_confirmed(context: ClickContext, entry: Entry, undoing: Undoing) -> bool:
    """If later results must go too, the GM is asked first."""
    *later, wanted = undoing.entries
    key = " ".join(result.id for result in later)
    answer = entry.answers.get(key) if later else YES
    if answer is None:
        ticks = sum(result.quiet for result in later)
        told = [cards.title_of(result) for result in later if not result.quiet]
        titles = "; ".join([*told, *([counted(ticks, "tick") + " of the clocks"] if ticks else [])])
        asking = entry.but(also=tuple(undoing.tokens)).asking(
            "asking",
            key=key,
            topic="undo-later",
            text=f'These came after "{cards.title_of(wanted)}" and must be undone with it: {titles}.',
            choices={YES: "Undo them all", NO: "Leave them"},
            default=YES,
        )
        context.ask(asking)
    elif answer == NO:
        context.queue.save(ended(entry, cards.remark_card(entry.click, "Not undone", "Nothing has changed.")))
    return answer == YES
