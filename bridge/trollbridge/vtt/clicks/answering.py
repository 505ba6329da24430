"""Answers and cancellations. Each is a click of its own, which sets another click going again."""

from ...campaign import permissions
from ...campaign.click import ANSWER, CANCEL, Click
from ...campaign.entry import FINISH, Entry
from ...errors import Refusal
from .. import cards
from .context import ClickContext, ended


def answer(context: ClickContext, entry: Entry) -> None:
    click = entry.click
    if click.action == CANCEL and "click" in click.options:
        _withdraw(context, entry)
        return
    id = str(click.options.get("question", ""))
    asked = next(
        (open for open in context.queue.questions() if open.question and open.question.id == id), None
    )
    if asked is None or asked.question is None:
        raise Refusal("That question has already been answered or cancelled.")
    permissions.check_answer(click, asked.question)
    choice = None if click.action == CANCEL else str(click.options.get("choice", ""))
    if choice is not None:
        _check_choice(click, asked, choice)
    _close(context, entry, asked, choice)


def _check_choice(click: Click, asked: Entry, choice: str) -> None:
    """A player has only the choices that their card showed."""
    buttons = cards.question_card(asked).buttons
    offered = {
        button.options["choice"]: button.label
        for button in buttons
        if button.action == ANSWER and (click.gm or not button.gm_only)
    }
    if choice not in offered:
        raise Refusal(f"That is not one of the choices: {', '.join(offered.values())}.")


def _withdraw(context: ClickContext, entry: Entry) -> None:
    unplayed = next(
        (open for open in context.queue.unplayed() if open.id == entry.click.options["click"]), None
    )
    if unplayed is None:
        raise Refusal("That click has already run or been withdrawn. If it ran, use Undo.")
    _cancel(context, entry, unplayed)


def cancel_if_latest(context: ClickContext, entry: Entry) -> bool:
    """When the last thing clicked has not run yet, Undo means that one."""
    unplayed = [open for open in context.queue.unplayed() if open.id != entry.id]
    if not unplayed or context.queue.journal.has_undoable_after(unplayed[-1].id):
        return False
    _cancel(context, entry, unplayed[-1])
    return True


def _cancel(context: ClickContext, entry: Entry, unplayed: Entry) -> None:
    card = cards.remark_card(unplayed.click, "Cancelled", "The GM cancelled that click.")
    context.queue.save(ended(unplayed, card), entry.but(state="done"))
    if unplayed.question:
        context.withdraw_question(unplayed.question.id)


def _close(context: ClickContext, entry: Entry, asked: Entry, choice: str | None) -> None:
    question = asked.question
    assert question is not None
    if asked.state == "stuck":
        resumed = asked.but(state="finishing" if choice == FINISH else "discarding", question=None)
    elif choice is None:
        _cancel(context, entry, asked)
        return
    else:
        resumed = asked.but(state="queued", question=None, answers=asked.answers | {question.key: choice})
    context.queue.save(resumed, entry.but(state="done"))
    context.withdraw_question(question.id)
