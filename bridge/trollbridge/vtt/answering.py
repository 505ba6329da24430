"""Answers and cancellations. Each is a click of its own, which sets another click going again."""

from ..campaign import permissions
from ..campaign.click import CANCEL
from ..campaign.entry import FINISH, Entry
from ..errors import Refusal
from . import cards
from .desk import Desk, ended


def answer(desk: Desk, entry: Entry) -> None:
    click = entry.click
    id = str(click.options.get("question", ""))
    asked = next((open for open in desk.queue.questions() if open.question and open.question.id == id), None)
    if asked is None or asked.question is None:
        raise Refusal("That question has already been answered or cancelled.")
    permissions.check_answer(click, asked.question)
    choice = None if click.action == CANCEL else str(click.options.get("choice", ""))
    if choice is not None and choice not in asked.question.choices:
        raise Refusal(f"That is not one of the choices: {', '.join(asked.question.choices.values())}.")
    _close(desk, entry, asked, choice)


def cancel_if_latest(desk: Desk, entry: Entry) -> bool:
    """When the last thing clicked is still a question, Undo means that one."""
    asked = [open for open in desk.queue.questions() if open.state == "asking"]
    if not asked:
        return False
    last_result = desk.queue.journal.last_undoable()
    if last_result and last_result.at > asked[-1].at:
        return False
    _close(desk, entry, asked[-1], None)
    return True


def _close(desk: Desk, entry: Entry, asked: Entry, choice: str | None) -> None:
    question = asked.question
    assert question is not None
    if asked.state == "stuck":
        resumed = asked.but(state="finishing" if choice == FINISH else "discarding", question=None)
    elif choice is None:
        resumed = ended(asked, cards.remark_card(asked.click, "Cancelled", "The GM cancelled that click."))
    else:
        resumed = asked.but(state="queued", question=None, answers=asked.answers | {question.key: choice})
    desk.queue.save(resumed, entry.but(state="done"))
    desk.withdraw_question(question.id)
