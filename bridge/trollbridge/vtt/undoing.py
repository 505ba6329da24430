"""The Undo click."""

from ..campaign.click import UNDO
from ..campaign.entry import Entry
from ..campaign.undo import Undoing, take_back, undoable
from ..rules import Unread
from ..rules.answers import NO, YES
from . import answering, cards
from .desk import Desk, ended
from .work import Work


def undo(desk: Desk, entry: Entry) -> Work[None]:
    journal = desk.queue.journal
    id = entry.answers.get(UNDO) or str(entry.click.options.get("result", ""))
    if not id and answering.cancel_if_latest(desk, entry):
        return
    wanted = undoable(journal, id)
    entry = entry.but(answers=entry.answers | {UNDO: wanted.id})  # "the latest" may be another next time
    if desk.holds_up(entry, wanted.steps):
        return

    scene = desk.scene(entry)
    yield from scene.read(wanted.steps)
    while True:
        scene.insist(scene.unreadable)
        try:
            tokens = {**dict.fromkeys(scene.gone), **scene.tokens}
            undoing = take_back(journal, scene.setting.ruleset, wanted, tokens, scene.stamps)
            break
        except Unread as unread:
            yield from scene.read_more(unread)
    if desk.holds_up(entry, undoing.tokens) or not _is_confirmed(desk, entry, undoing):
        return

    changes = [
        f"{token.name} is back at {token.hp} hp."
        for address, token in undoing.tokens.items()
        if token.hp not in (None, scene.tokens[address].hp)
    ]
    card = cards.undo_card(entry.click, undoing.entries, changes)
    entry = entry.but(undoes=tuple(undone.id for undone in undoing.entries))
    desk.settle(entry, scene, undoing.tokens, undoing.stamps, card)


def _is_confirmed(desk: Desk, entry: Entry, undoing: Undoing) -> bool:
    """If later results must go too, the GM is asked first."""
    *later, wanted = undoing.entries
    key = " ".join(result.id for result in later)
    answer = entry.answers.get(key) if later else YES
    if answer is None:
        titles = "; ".join(map(cards.title_of, later))
        asking = entry.but(also=tuple(undoing.tokens)).asking(
            "asking",
            key=key,
            topic="undo-later",
            text=f'These came after "{cards.title_of(wanted)}" and must be undone with it: {titles}.',
            choices={YES: "Undo them all", NO: "Leave them"},
            default=YES,
        )
        desk.ask(asking)
    elif answer == NO:
        desk.queue.save(ended(entry, cards.remark_card(entry.click, "Not undone", "Nothing has changed.")))
    return answer == YES
