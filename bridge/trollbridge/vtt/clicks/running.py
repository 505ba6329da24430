"""Takes a queued click as far as the journal: to a result, a refusal, a question or a wait."""

import logging

from ...campaign import permissions
from ...campaign.click import ANSWER, CANCEL, FOLLOW, UNDO, Click
from ...campaign.entry import Entry
from ...campaign.files import StorageError
from ...campaign.marks import mark_of
from ...dice import read_faces
from ...errors import BUG, Refusal, TrollbridgeError
from ...rules import Action, LiveDice, Pending, Question, Request, Unread, action_named, resolve
from .. import cards
from . import answering, counting, icon_sync, undoing
from .context import ClickContext
from .exchange import Exchange
from .roster import GONE, Roster

log = logging.getLogger(__name__)


def decide(context: ClickContext, entry: Entry) -> Exchange[None]:
    try:
        permissions.check_click(entry.click)
        if entry.click.action in (ANSWER, CANCEL):
            answering.answer(context, entry)
        elif entry.click.action == UNDO:
            yield from undoing.undo(context, entry)
        elif entry.click.action == FOLLOW:
            yield from icon_sync.follow(context, entry)
        else:
            yield from _act(context, entry)
    except StorageError:
        raise
    except TrollbridgeError as error:
        context.refuse(entry, str(error))
    except Exception:  # left in the queue, it would stop every click behind it
        log.exception("A click on %r failed", entry.click.action)
        context.refuse(entry, f"{BUG} Nothing has changed, so settle this one by hand.")


def _act(context: ClickContext, entry: Entry) -> Exchange[None]:
    click = entry.click
    if _has_come_before(context, click):
        context.let_go(entry)
        return
    roster = context.roster(entry)
    ruleset = roster.setting.ruleset
    action = action_named(ruleset, click.action)
    if action.undoable and context.holds_up(entry, entry.tokens):  # one that only looks need not wait
        return
    typed = read_faces(click.dice) if click.dice else {}

    yield from roster.read(click.tokens)
    if not _has_work(entry, action, roster):
        context.let_go(entry)
        return
    permissions.check_ownership(click, action, roster.tokens, roster.owners)
    due = yield from counting.still_to_count(context.queue.journal, entry, roster)
    if due is None:
        context.let_go(entry)
        return
    entry, click = due, due.click

    while True:
        dice = LiveDice(context.draw, typed=typed, kept=entry.dice, answers=entry.answers)
        entry = entry.but(dice=dice.kept)
        try:
            result = resolve(ruleset, _request(entry, roster), dice)
            break
        except Unread as unread:
            yield from roster.read_more(unread)
            if _must_reach_all(click, action):
                roster.insist(click.company, may_be_gone=True)
        except Pending as pending:
            _ask(context, entry, roster, pending.question)
            return
    if context.holds_up(entry, result.after):
        return
    counting.count(click, roster, result.after)
    notes = [*_unrolled(dice), *_left_out(click, action, roster)]
    if not result.quiet:
        card = cards.result_card(click, action, ruleset, result, notes)
    else:
        card = cards.remark_card(click, action.label, " ".join(notes) or "Done, with nothing to report.")
    is_silent = result.quiet and click.automatic and not notes
    entry = entry.but(undoable=action.undoable, quiet=result.quiet)
    context.settle(
        entry, roster, result.after, dict.fromkeys(result.after, entry.id), None if is_silent else card
    )


def _has_come_before(context: ClickContext, click: Click) -> bool:
    mark = mark_of(click)
    has_come = bool(mark and context.queue.journal.marked(mark))
    if has_come and not click.automatic:
        raise Refusal("That has already been counted.")
    return has_come


def _has_work(entry: Entry, action: Action, roster: Roster) -> bool:
    """Nobody picked the tokens of an automatic click, or of one on everyone, so some of those may be gone."""
    click = entry.click
    is_broad = click.automatic or action.targets == "everyone"
    if not is_broad or _must_reach_all(click, action) or not roster.tokens:
        roster.insist(click.tokens, may_be_gone=is_broad)
    all_gone = roster.gone and roster.gone.issuperset(click.targets or click.tokens)
    if all_gone and not click.automatic:
        raise Refusal(GONE)
    # A stamp outlives a lost journal, so it too can show that this click has been applied.
    return not all_gone and entry.id not in roster.stamps.values()


def _must_reach_all(click: Click, action: Action) -> bool:
    """A person can mend a token and click again. The calendar cannot, so it goes on with the others."""
    return action.targets == "everyone" and action.undoable and not click.automatic


def _left_out(click: Click, action: Action, roster: Roster) -> list[str]:
    meant = (*click.tokens, *(click.company if action.targets == "everyone" else ()))
    return [f"Left out: {refusal}" for address, refusal in roster.unreadable.items() if address in meant]


def _unrolled(dice: LiveDice) -> list[str]:
    unused = dice.unused().items()
    return [
        f"Typed in, but never rolled: {purpose} {' '.join(map(str, faces))}." for purpose, faces in unused
    ]


def _request(entry: Entry, roster: Roster) -> Request:
    def present(addresses: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(address for address in dict.fromkeys(addresses) if not roster.lacks(address))

    click = entry.click
    return Request(
        action=click.action,
        tokens=roster.tokens,
        actor=click.actor if click.actor in roster.tokens else None,
        targets=present(click.targets),
        options=click.options,
        company=present(click.company),
        near=present(click.near),
        round=click.round or None,
        now=int(entry.at),
        gm=click.gm,
        secret=click.secret,
        repeat=entry.repeat,
    )


def _ask(context: ClickContext, entry: Entry, roster: Roster, question: Question) -> None:
    ruleset = roster.setting.ruleset
    context.queue.journal.keep_ruleset(ruleset)
    owners = () if question.gm_only else roster.owners.get(question.token, ())
    asking = entry.but(rules=entry.rules or ruleset.fingerprint, also=(*entry.also, question.token)).asking(
        "asking",
        key=question.key,
        topic=question.id,
        text=question.text,
        choices=dict(question.choices),
        default=question.default,
        owners=owners,
        about=roster.tokens[question.token].name if owners else "",
    )
    context.ask(asking)
