"""One campaign's conversation with its clients. A message goes in and a reply comes out."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...campaign.click import Click
from ...campaign.entry import Entry
from ...campaign.files import StorageError
from ...campaign.journal import Journal
from ...campaign.queue import Queue
from ...dice import Draw, system_draw
from ...errors import Refusal
from ..adapter import Adapter
from ..cards import question_card
from ..protocol import Apply, Conflict, Failure, Idle, Next, Read, Values
from . import delivering, running
from .context import ClickContext, SettingFor
from .exchange import Exchange, Order, Report

PATIENCE = 15.0  # seconds of silence, after which another client may take over
PATIENCE_PER_OPERATION = 0.5  # a hosted game makes a round trip for each write
MAX_TRIES = 5  # at one piece of work, before it is put aside so that the rest can go on


@dataclass(slots=True)
class _Awaited:
    """Work that waits for one client's report."""

    client: str
    work: Exchange[None]
    order: Order


class Conversation:
    """Clients go by any name that tells them apart. Only one at a time is given work."""

    def __init__(
        self,
        adapter: Adapter,
        journal: Journal,
        setting: SettingFor,
        draw: Draw = system_draw,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.journal = journal
        self.queue = Queue(journal)
        self._context = ClickContext(adapter, self.queue, setting, draw)
        self._clock = clock
        self._listeners: dict[str, Callable[[], None]] = {}  # the first is the worker
        self._awaited: _Awaited | None = None
        self._begun_by = ""  # the click, if any, with which that client began its conversation
        self._deadline: float | None = None  # by which the worker must be heard from
        self._tries: Counter[str] = Counter()
        self._show_questions()

    @property
    def clients(self) -> int:
        """How many are connected. Those that only POST are not counted."""
        return len(self._listeners)

    def join(self, client: str, wake: Callable[[], None]) -> None:
        """For a client that can be told when there is work. The longest here does all of it."""
        self._listeners[client] = wake
        self._show_questions()

    def leave(self, client: str) -> None:
        was_worker = client == self._worker()
        self._listeners.pop(client, None)
        if was_worker:
            self._awaited = self._deadline = None
            self._wake()

    def notice(self, title: str, *lines: str) -> None:
        """Tells the GMs something, at the next chance."""
        self._context.notice(title, lines)
        self._wake()

    def check_on_worker(self) -> None:
        """To be called now and then. A worker that has fallen silent goes to the back of the line."""
        worker = self._worker()
        if worker in self._listeners and len(self._listeners) > 1 and self._is_overdue():
            self._listeners[worker] = self._listeners.pop(worker)
            self._awaited = self._deadline = None
            self._wake()

    def abandon(self, client: str) -> None:
        """The client has broken off. Its user saw an error and will click again, so that click must go."""
        if self._awaited and self._awaited.client == client:
            self._awaited = self._deadline = None
            self.queue.forget_unsaved()

    def handle(self, client: str, message: Click | Next | Report) -> Order | Idle | Failure:
        click_id = (
            message.id if isinstance(message, Click) else "" if isinstance(message, Next) else self._begun_by
        )
        try:
            if isinstance(message, Click | Next):
                reply = self._begin(client, message)
                if not isinstance(reply, Idle):
                    self._begun_by = click_id
                return reply
            return self._report(client, message)
        except StorageError as error:
            self.abandon(client)
            self.queue.forget_unsaved(but=_click_id(self._awaited.order.id) if self._awaited else "")
            self._tries.clear()
            return Failure(fault="refused", text=f"{error} {self._fate_of(click_id)}".strip())
        except Refusal as refusal:
            return Failure(fault="refused", text=str(refusal))

    def _fate_of(self, click_id: str) -> str:
        """So that a fault that came after a click was journalled invites no second click."""
        if not click_id:
            return ""
        with suppress(StorageError):
            if self.queue.knows(click_id):
                return "Do not click again: your click is kept. What is left of it runs before the next one."
        return "That click changed nothing. Click again once this is put right."

    def _begin(self, client: str, message: Click | Next) -> Order | Idle:
        self.abandon(client)
        if self._awaited and not self._listeners and self._is_overdue():
            self.abandon(self._awaited.client)
        if isinstance(message, Click):
            self.queue.admit(message, self._clock())
        return self._carry_on(client)

    def _report(self, client: str, report: Report) -> Order | Idle:
        awaited = self._awaited
        if awaited and awaited.client == client and _answers(report, awaited.order):
            self._awaited = None
            return self._advance(client, awaited.work, report) or self._carry_on(client)
        if isinstance(report, Values) and not self.queue.knows(_click_id(report.id)):
            raise Refusal("The bridge lost track of that click, and changed nothing. Click again.")
        if awaited and awaited.client == client:
            self._awaited = None  # a report sent twice, so our reply was lost: start that work again
        return self._carry_on(client)

    def _carry_on(self, client: str) -> Order | Idle:
        if self._awaited and not self._listeners and self._is_overdue():
            self._awaited = None
        if self._worker() not in (client, None):
            self.queue.secure()
            self._wake()
            return Idle()
        self._deadline = None
        while work := self._next_work():
            if order := self._advance(client, work, None):
                return order
        self._tries.clear()
        self.queue.rest(self._clock())
        return Idle(questions=tuple(map(question_card, self.queue.questions())))

    def _advance(self, client: str, work: Exchange[None], report: Report | None) -> Order | None:
        try:
            order = work.send(report) if report else next(work)
        except StopIteration:
            return None
        self._awaited = _Awaited(client, work, order)
        operations = len(order.operations) if isinstance(order, Apply) else 0
        self._deadline = self._clock() + PATIENCE + PATIENCE_PER_OPERATION * operations
        return order

    def _next_work(self) -> Exchange[None] | None:
        self._report_loss()
        entry = self.queue.next()
        if self._context.outbox and not (entry and entry.delivery):
            self.queue.secure()
            return self._post(next(iter(self._context.outbox.values())))
        if entry is None:
            return None
        self.queue.secure(but=entry.id)
        return self._work_on(entry)

    def _post(self, apply: Apply) -> Exchange[None]:
        self._tries[apply.id] += 1
        if self._tries[apply.id] <= MAX_TRIES:
            yield apply
        self._context.outbox.pop(apply.id, None)

    def _work_on(self, entry: Entry) -> Exchange[None]:
        context, id = self._context, entry.id
        self._tries[id] += 1
        if self._tries[id] > MAX_TRIES:
            self._put_aside(entry)
        elif entry.state == "discarding":
            yield from delivering.discard(context, entry)
        elif entry.delivery:
            yield from delivering.deliver_again(context, entry)
        else:
            yield from running.decide(context, entry)
            if decided := self.queue.sent(id):
                yield from delivering.deliver(context, decided, may_redo=self._tries[id] < MAX_TRIES)
                if self.queue.is_open(id):
                    return
        del self._tries[id]

    def _put_aside(self, entry: Entry) -> None:
        if entry.state == "discarding":
            delivering.give_up_discarding(self._context, entry)
        elif entry.delivery:
            delivering.stick(
                self._context, entry, Conflict(id=entry.id, problem="the VTT keeps breaking off")
            )
        else:
            text = "The VTT keeps breaking off while it reads those tokens. Try fewer, or reload it."
            self._context.refuse(entry, Refusal(text))

    def _report_loss(self) -> None:
        if loss := self.journal.loss:
            self.queue.rewrite()
            fate = (
                f"It was set aside as {loss.aside.name}" if loss.aside else "Its file was deleted or emptied"
            )
            lines = [
                f"{fate}, and a new one begun.",
                "Tokens keep their wounds. Earlier results can no longer be undone.",
            ]
            self._context.notice(f"This campaign's journal was {loss.state}", lines)
            self.journal.loss = None

    def _show_questions(self) -> None:
        for entry in self.queue.questions():
            self._context.show_question(entry)

    def _worker(self) -> str | None:
        return self._awaited.client if self._awaited else next(iter(self._listeners), None)

    def _is_overdue(self) -> bool:
        return self._deadline is not None and self._clock() > self._deadline

    def _wake(self) -> None:
        if self._awaited is None and self._listeners and (self._context.outbox or self.queue.next()):
            self._deadline = self._deadline or self._clock() + PATIENCE
            next(iter(self._listeners.values()))()


def _answers(report: Report, order: Order) -> bool:
    return report.id == order.id and isinstance(report, Values) == isinstance(order, Read)


def _click_id(read_id: str) -> str:
    return read_id.rpartition("/")[0]
