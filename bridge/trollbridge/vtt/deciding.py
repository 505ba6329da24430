"""Takes a queued click as far as the journal: to a result, a refusal, a question or a wait."""

import logging

from ..campaign import permissions
from ..campaign.click import ANSWER, CANCEL, FOLLOW, UNDO
from ..campaign.entry import Entry
from ..campaign.files import StorageError
from ..campaign.marks import mark_of
from ..dice import read_faces
from ..errors import Refusal, TrollbridgeError
from ..rules import Action, LiveDice, Pending, Question, Request, RuleSet, Unread, actions_of, resolve
from ..rules.names import suggestion
from . import answering, cards, following, undoing
from .desk import Desk
from .scene import GONE, Scene
from .work import Work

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
            yield from undoing.undo(desk, entry)
        elif entry.click.action == FOLLOW:
            yield from following.follow(desk, entry)
        else:
            yield from _act(desk, entry)
    except StorageError:
        raise
    except TrollbridgeError as error:
        desk.refuse(entry, str(error))
    except Exception:  # left in the queue, it would stop every click behind it
        log.exception("A click on %r failed", entry.click.action)
        desk.refuse(entry, BUG)


def _act(desk: Desk, entry: Entry) -> Work[None]:
    click = entry.click
    if _is_repeat(desk, entry):
        desk.let_go(entry)
        return
    scene = desk.scene(entry)
    ruleset = scene.setting.ruleset
    action = _action(ruleset, click.action)
    if action.undoable and desk.holds_up(entry, entry.tokens):  # one that only looks need not wait
        return
    typed = read_faces(click.dice) if click.dice else {}

    yield from scene.read(click.tokens)
    if not _has_work(entry, action, scene):
        desk.let_go(entry)
        return
    permissions.check_ownership(click, action, scene.tokens, scene.owners)

    while True:
        dice = LiveDice(desk.draw, typed=typed, kept=entry.dice, answers=entry.answers)
        entry = entry.but(dice=dice.kept)
        try:
            result = resolve(ruleset, _request(entry, scene), dice)
            break
        except Unread as unread:
            yield from scene.read_more(unread)
        except Pending as pending:
            _ask(desk, entry, scene, pending.question)
            return
    if desk.holds_up(entry, result.after):
        return
    if not result.quiet:
        card = cards.result_card(click, action, ruleset, result, dice.unused())
    else:
        card = cards.remark_card(click, action.label, "Done, with nothing to report.")
    is_silent = result.quiet and click.automatic
    entry = entry.but(undoable=action.undoable, quiet=result.quiet)
    desk.settle(
        entry, scene, result.after, dict.fromkeys(result.after, entry.id), None if is_silent else card
    )


def _is_repeat(desk: Desk, entry: Entry) -> bool:
    mark = mark_of(entry.click)
    is_repeat = mark is not None and desk.queue.journal.has_mark(mark)
    if is_repeat and not entry.click.automatic:
        raise Refusal("That has already been counted for this round. Advance the tracker, or pass time.")
    return is_repeat


def _action(ruleset: RuleSet, id: str) -> Action:
    actions = actions_of(ruleset)
    if id not in actions:
        raise Refusal(f'{ruleset.name} has no action "{id[:40]}". {suggestion(id, actions)}')
    return actions[id]


def _has_work(entry: Entry, action: Action, scene: Scene) -> bool:
    """Nobody picked the tokens of an automatic click, or of one on everyone, so some of those may be gone."""
    click = entry.click
    scene.insist(click.tokens, may_be_gone=click.automatic or action.targets == "everyone")
    all_gone = scene.gone and scene.gone.issuperset(click.targets or click.tokens)
    if all_gone and not click.automatic:
        raise Refusal(GONE)
    # A stamp outlives a lost journal, so it too can show that this click has been applied.
    return not all_gone and entry.id not in scene.stamps.values()


def _request(entry: Entry, scene: Scene) -> Request:
    def present(addresses: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(address for address in dict.fromkeys(addresses) if not scene.lacks(address))

    click = entry.click
    return Request(
        action=click.action,
        tokens=scene.tokens,
        actor=click.actor if click.actor in scene.tokens else None,
        targets=present(click.targets),
        options=click.options,
        company=present(click.company),
        near=present(click.near),
        round=click.round or None,
        now=int(entry.at),
        gm=click.gm,
    )


def _ask(desk: Desk, entry: Entry, scene: Scene, question: Question) -> None:
    ruleset = scene.setting.ruleset
    desk.queue.journal.keep_ruleset(ruleset)
    asking = entry.but(rules=entry.rules or ruleset.fingerprint, also=(*entry.also, question.token)).asking(
        "asking",
        key=question.key,
        topic=question.id,
        text=question.text,
        choices=dict(question.choices),
        default=question.default,
        owners=() if question.gm_only else scene.owners.get(question.token, ()),
    )
    desk.ask(asking)
