"""Takes a queued click as far as the journal: to a result, a refusal, a question or a wait."""

import logging

from ...campaign import permissions
from ...campaign.click import ANSWER, CANCEL, FOLLOW, UNDO, Click
from ...campaign.entry import Entry
from ...campaign.files import StorageError
from ...campaign.marks import mark_of
from ...dice import read_faces
from ...errors import BUG, Refusal, TrollbridgeError
from ...rules import (
    Action,
    LiveDice,
    Pending,
    Question,
    Request,
    Result,
    Token,
    Unread,
    action_named,
    resolve,
)
from .. import cards
from . import announced, answering, counting, icon_sync, turns, undoing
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
        context.refuse(entry, error if isinstance(error, Refusal) else Refusal(str(error)))
    except Exception:  # left in the queue, it would stop every click behind it
        log.exception("A click on %r failed", entry.click.action)
        context.refuse(entry, Refusal(f"{BUG} Nothing has changed, so settle this one by hand."))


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

    yield from roster.read((*click.tokens, *entry.announced))
    if not _has_work(entry, action, roster):
        context.let_go(entry)
        return
    permissions.check_ownership(click, action, roster.present)
    entry = yield from turns.for_whole_band(entry, roster)
    due = yield from counting.still_to_count(context.queue.journal, entry, roster)
    if due is None:
        context.let_go(entry)
        return
    entry, click = due, due.click

    while True:
        dice = LiveDice(context.draw, typed=typed, kept=entry.dice, answers=entry.answers)
        entry = entry.but(dice=dice.kept)
        request = _request(entry, roster)
        try:
            result = resolve(ruleset, request, dice)
            break
        except Unread as unread:
            yield from roster.read_more(unread)
            if _must_reach_all(click, action):
                roster.insist(click.company, may_be_gone=True)
        except Pending as pending:
            _ask(context, entry, roster, request, pending.question)
            return
    if not (
        context.holds_up(entry, result.after) or announced.awaits_mending(context, entry, roster, result)
    ):
        _settle(context, entry, roster, action, result, _unrolled(dice))


def _settle(
    context: ClickContext, entry: Entry, roster: Roster, action: Action, result: Result, notes: list[str]
) -> None:
    click, after = entry.click, announced.outcome(result, roster)
    notes += _left_out(click, action, roster) if roster.unreadable else ()
    notes += _keep_off_tracker(after, roster) if roster.unlisted else ()
    counting.count(click, roster, after)
    if not result.quiet:
        told = cards.result_cards(
            click, context.present(entry), action, roster.setting.ruleset, result, notes
        )
    elif click.automatic and not notes:
        told = ()
    else:
        told = (cards.remark_card(click, action.label, "Done, with nothing to report.", notes),)
    entry = entry.but(undoable=action.undoable, quiet=result.quiet)
    context.settle(entry, roster, after, dict.fromkeys(after, entry.id), told)


def _keep_off_tracker(after: dict[str, Token], roster: Roster) -> list[str]:
    """Takes back the places that would give a token away, and gives a note of that for the GM."""
    joining = [
        address
        for address, token in after.items()
        if address in roster.unlisted
        and roster.tokens[address].initiative is None
        and token.initiative is not None
    ]
    after |= {address: after[address].but(initiative=None) for address in joining}
    names = ", ".join(after[address].name for address in joining)
    advice = "Once they are in sight, select them and press Initiative."
    return [f"Left off the tracker, where the players would see them: {names}. {advice}"] if joining else []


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
        needed = (address for address in click.tokens if address not in entry.announced)
        roster.insist(needed, may_be_gone=is_broad)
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
    click, tokens = entry.click, announced.tokens_for(entry, roster)
    known = (entry.present | roster.present).items()
    gone = frozenset((*roster.gone, *roster.unreadable))
    lost = gone.difference(tokens)

    def present(addresses: tuple[str, ...]) -> tuple[str, ...]:
        return addresses and tuple([each for each in dict.fromkeys(addresses) if each not in lost])

    return Request(
        action=click.action,
        tokens=tokens,
        actor=click.actor if click.actor in tokens else None,
        actors=present(click.actors),
        targets=present(click.targets),
        options=click.options,
        company=present(click.company),
        near=present(click.near),
        distances=click.distances,
        round=click.round or None,
        now=int(entry.at),
        gm=click.gm,
        trusted=click.gm or click.rolled,
        owned=tuple(address for address, token in known if permissions.owns(click.user, token.owners)),
        unseen=frozenset(address for address, token in known if not token.visible),
        gone=gone,
        secret=click.is_secret,
        by_weapon=bool(click.item),
        repeat=entry.repeat,
    )


def _ask(context: ClickContext, entry: Entry, roster: Roster, request: Request, question: Question) -> None:
    ruleset, present = roster.setting.ruleset, context.present(entry)
    context.queue.journal.keep_ruleset(ruleset)
    owners = () if question.gm_only or question.token not in present else present[question.token].owners
    entry = entry.but(
        rules=entry.rules or ruleset.fingerprint, also=(*entry.also, question.token), present=present
    )
    asking = announced.remember(entry, request, question).asking(
        "asking",
        key=question.key,
        topic=question.id,
        text=question.text,
        choices=dict(question.choices),
        default=question.default,
        owners=owners,
        about=present[question.token].name if owners else "",
    )
    context.ask(asking)
