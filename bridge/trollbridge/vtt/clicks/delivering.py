"""Gets a journalled result on to the tokens exactly once, whatever became of earlier attempts."""

from collections.abc import Iterable

from ...campaign.entry import DISCARD, FINISH, Entry
from .. import cards
from ..protocol import Apply, Conflict, Read
from ..protocol.operations import RECORD, Operation
from .context import ClickContext, ended
from .exchange import Exchange, read


def deliver(context: ClickContext, entry: Entry, *, may_redo: bool) -> Exchange[None]:
    """The first attempt. If a check fails, nothing has been written, so the click can simply run again."""
    report = yield context.delivery_of(entry)
    if not isinstance(report, Conflict):
        context.queue.acknowledge(entry)
    elif may_redo and report.operations and not report.problem:
        context.queue.save(entry.undecided())
    else:
        stick(context, entry, report)


def deliver_again(context: ClickContext, entry: Entry) -> Exchange[None]:
    """Any part of it may have been written. Tokens that have their new record are left alone."""
    apply = context.delivery_of(entry)
    records = {operation.token: operation.value for operation in apply.operations if operation.kind == RECORD}
    operations: list[Operation] = []
    if records:
        values = yield from read(Read(id=f"{entry.id}/records", tokens=tuple(records), paths=()))
        unfinished = {sheet.address for sheet in values.sheets if sheet.record != records.get(sheet.address)}
        operations = [operation for operation in apply.operations if operation.token in unfinished]
    if entry.state == "finishing":
        operations = [operation.unchecked() for operation in operations]
    report = yield apply.but(operations=tuple(operations), closed=entry.asked)
    if isinstance(report, Conflict):
        stick(context, entry, report, operations)
    else:
        context.queue.acknowledge(entry)


def discard(context: ClickContext, entry: Entry) -> Exchange[None]:
    """Puts back whatever still holds the result's value, and leaves what has been changed since."""
    operations = [operation.reversed() for operation in context.delivery_of(entry).operations]
    while operations:
        report = yield Apply(id=f"{entry.id}/back{len(operations)}", operations=tuple(operations))
        if not isinstance(report, Conflict):
            break
        clashes = set(report.operations)
        remaining = [operation for place, operation in enumerate(operations) if place not in clashes]
        if len(remaining) == len(operations):
            give_up_discarding(context, entry)
            return
        operations = remaining
    _discarded(context, entry, "None of it counts.")


def give_up_discarding(context: ClickContext, entry: Entry) -> None:
    _discarded(context, entry, "The VTT would not let all of it be put back, so check those tokens by hand.")


def stick(context: ClickContext, entry: Entry, conflict: Conflict, sent: Iterable[Operation] = ()) -> None:
    """Leaves it to the GM. A card that changes no token is not worth a question."""
    if not entry.changes:
        context.queue.acknowledge(entry)
        return
    clashes = set(conflict.operations)
    changed = {operation.token for place, operation in enumerate(sent) if place in clashes}
    names = ", ".join(change.after.name for address, change in entry.changes.items() if address in changed)
    cause = conflict.problem[:300].rstrip(".") or f"{names or 'a token'} changed meanwhile"
    stuck = entry.asking(
        "stuck",
        key="conflict",
        topic="conflict",
        text=(
            f'"{cards.title_of(entry)}" has not been fully applied: {cause}. Finish writes it over the '
            "tokens as they are now. Discard takes back any part that was written."
        ),
        choices={FINISH: "Finish", DISCARD: "Discard"},
        default=FINISH,
    )
    context.ask(stuck)


def _discarded(context: ClickContext, entry: Entry, text: str) -> None:
    card = cards.notice_card(f"{entry.id}/discarded", f"Discarded: {cards.title_of(entry)}", [text])
    context.queue.save(ended(entry, card))
