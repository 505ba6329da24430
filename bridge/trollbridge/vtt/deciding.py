"""Takes a queued click as far as the journal: to a result, a refusal, a question or a wait."""

import logging
from collections.abc import Collection, Mapping
from typing import Any

from ..campaign import permissions, undo
from ..campaign.click import ANSWER, CANCEL, UNDO
from ..campaign.entry import Entry, Step
from ..campaign.files import StorageError
from ..campaign.marks import mark_of
from ..dice import read_faces
from ..errors import Refusal, TrollbridgeError
from ..rules import Action, LiveDice, Pending, Question, Request, Result, Token, Unread, actions_of, resolve
from ..rules.answers import NO, YES
from ..rules.names import suggestion
from . import answering, cards
from .desk import Desk, Work, ended
from .protocol import Apply, Card
from .scene import GONE, Scene

log = logging.getLogger(__name__)

BUG = (
    "The bridge met a fault of its own, and changed nothing. Settle this one by hand, and please report "
    "the lines that the bridge's window shows."
)


def decide(desk: Desk, entry: Entry) -> Work[None]:
    try:
        permissions.check_click(entry.click)
        if entry.click.action in (ANSWER, CANCEL):
            answering.answer(desk, entry)
        elif entry.click.action == UNDO:
            yield from _undo(desk, entry)
        else:
            yield from _act(desk, entry)
    except StorageError:
        raise
    except TrollbridgeError as error:
        refuse(desk, entry, str(error))
    except Exception:  # left in the queue, it would stop every click behind it
        log.exception("A click on %r failed", entry.click.action)
        refuse(desk, entry, BUG)


def refuse(desk: Desk, entry: Entry, text: str) -> None:
    desk.queue.save(ended(entry, cards.refusal_card(entry.click, text)))


def _act(desk: Desk, entry: Entry) -> Work[None]:
    click = entry.click
    if _is_repeat(desk, entry) or _waits(desk, entry, entry.tokens):
        return
    scene = _scene(desk, entry)
    ruleset = scene.setting.ruleset
    action = _action(scene, click.action)
    typed = read_faces(click.dice) if click.dice else {}

    yield from scene.read(click.tokens)
    scene.insist(click.tokens, may_be_gone=click.automatic or action.targets == "everyone")
    readings = scene.readings
    all_gone = scene.gone and scene.gone.issuperset(click.targets or click.tokens)
    if all_gone and not click.automatic:
        raise Refusal(GONE)
    # A stamp outlives a lost journal, so it too can show that this click has been applied.
    if all_gone or any(reading.stamp == entry.id for reading in readings.values()):
        desk.queue.save(entry.but(state="done"))
        return
    owners = {address: reading.sheet.owners for address, reading in readings.items()}
    permissions.check_ownership(click, action, scene.tokens, owners)

    while True:
        dice = LiveDice(desk.draw, typed=typed, kept=entry.dice, answers=entry.answers)
        entry = entry.but(dice=dice.kept)
        try:
            result = resolve(ruleset, _request(entry, scene), dice)
            break
        except Unread as unread:
            yield from _read_more(scene, unread)
        except Pending as pending:
            _ask(desk, entry, scene, pending.question)
            return
    if unused := dice.unused():
        faces = "; ".join(f"{purpose} {' '.join(map(str, faces))}" for purpose, faces in unused.items())
        raise Refusal(f"These typed-in dice were never rolled: {faces}. Leave them out, and try again.")
    if not _waits(desk, entry, result.after):
        _settle_result(desk, entry, scene, action, result)


def _is_repeat(desk: Desk, entry: Entry) -> bool:
    mark = mark_of(entry.click)
    if mark is None or not desk.queue.journal.has_mark(mark):
        return False
    if not entry.click.automatic:
        raise Refusal("That has already been counted for this round. Advance the tracker, or pass time.")
    desk.queue.save(entry.but(state="done"))
    return True


def _waits(desk: Desk, entry: Entry, tokens: Collection[str]) -> bool:
    """Puts the click behind any open question about these tokens."""
    holder = desk.queue.holder(tokens)
    if holder:
        desk.queue.save(entry.but(state="waiting", also=tuple(sorted({*entry.also, *tokens}))))
        desk.show_question(holder, waiting=entry.click)
    return holder is not None


def _scene(desk: Desk, entry: Entry) -> Scene:
    setting = desk.setting()
    if entry.rules and entry.rules != setting.ruleset.fingerprint:
        setting = setting._replace(ruleset=desk.queue.journal.ruleset(entry.rules) or setting.ruleset)
    return Scene(entry.id, desk.adapter, setting)


def _action(scene: Scene, id: str) -> Action:
    ruleset = scene.setting.ruleset
    actions = actions_of(ruleset)
    if id not in actions:
        raise Refusal(f'{ruleset.name} has no action "{id[:40]}". {suggestion(id, actions)}')
    return actions[id]


def _request(entry: Entry, scene: Scene) -> Request:
    def present(addresses: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(address for address in dict.fromkeys(addresses) if not scene.lacks(address))

    click = entry.click
    return Request(
        action=click.action,
        tokens=scene.tokens,
        actor=click.actor if click.actor in scene.readings else None,
        targets=present(click.targets),
        options=click.options,
        company=present(click.company),
        near=present(click.near),
        round=click.round or None,
        now=int(entry.at),
        gm=click.gm,
    )


def _read_more(scene: Scene, unread: Unread) -> Work[None]:
    if not scene.request(unread.addresses).tokens:
        raise AssertionError(f"a rule asks again for {unread.addresses}")
    yield from scene.read(unread.addresses)


def _ask(desk: Desk, entry: Entry, scene: Scene, question: Question) -> None:
    ruleset = scene.setting.ruleset
    desk.queue.journal.keep_ruleset(ruleset)
    reading = scene.readings.get(question.token)
    asking = entry.but(rules=ruleset.fingerprint, also=(*entry.also, question.token)).asking(
        "asking",
        key=question.key,
        topic=question.id,
        text=question.text,
        choices=dict(question.choices),
        default=question.default,
        owners=() if question.gm_only or reading is None else reading.sheet.owners,
    )
    desk.ask(asking)


def _settle_result(desk: Desk, entry: Entry, scene: Scene, action: Action, result: Result) -> None:
    card = None if result.quiet else cards.result_card(entry.click, action, scene.setting.ruleset, result)
    stamps = dict.fromkeys(result.after, entry.id)
    _settle(desk, entry, scene, result.after, stamps, card, undoable=action.undoable, quiet=result.quiet)


def _settle(
    desk: Desk,
    entry: Entry,
    scene: Scene,
    tokens: Mapping[str, Token],
    stamps: Mapping[str, str],
    card: Card | None,
    **details: Any,
) -> None:
    entry = entry.but(**details)
    apply = Apply(
        id=entry.id,
        operations=scene.operations(tokens, stamps),
        cards=(card,) if card else (),
        undone=entry.undoes,
        closed=entry.asked,
    )
    steps = {
        address: Step(
            before=scene.readings[address].token, after=after, earlier=scene.readings[address].stamp
        )
        for address, after in tokens.items()
    }
    state = "sent" if apply.operations or apply.cards or apply.closed else "done"
    desk.queue.save(entry.but(state=state, is_result=True, steps=steps, delivery=apply.model_dump_json()))


def _undo(desk: Desk, entry: Entry) -> Work[None]:
    journal = desk.queue.journal
    id = entry.answers.get(UNDO) or str(entry.click.options.get("result", ""))
    if not id and answering.cancel_if_latest(desk, entry):
        return
    wanted = undo.undoable(journal, id)
    entry = entry.but(
        answers=entry.answers | {UNDO: wanted.id}
    )  # "the latest" may be another by the next run
    scene = _scene(desk, entry)
    yield from scene.read(wanted.steps)
    while True:
        scene.insist(scene.unreadable)
        stamps = {address: reading.stamp for address, reading in scene.readings.items()}
        try:
            tokens = {**dict.fromkeys(scene.gone), **scene.tokens}
            undoing = undo.take_back(journal, scene.setting.ruleset, wanted, tokens, stamps)
            break
        except Unread as unread:
            yield from _read_more(scene, unread)
    if _waits(desk, entry, undoing.tokens) or not _is_confirmed(desk, entry, undoing):
        return
    changes = [
        f"{token.name} is back at {token.hp} hp."
        for address, token in undoing.tokens.items()
        if token.hp is not None and token.hp != scene.readings[address].token.hp
    ]
    card = cards.undo_card(entry.click, undoing.entries, changes)
    undoes = tuple(undone.id for undone in undoing.entries)
    _settle(desk, entry, scene, undoing.tokens, undoing.stamps, card, undoes=undoes)


def _is_confirmed(desk: Desk, entry: Entry, undoing: undo.Undoing) -> bool:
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
