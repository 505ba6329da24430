"""The clicks of one campaign that are not yet finished, and the order in which they are worked."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from ..errors import Refusal
from .click import ANSWER, Click
from .entry import CLOSED, Entry
from .files import StorageError
from .journal import Journal
from .marks import is_double

MAX_WAITING = 10  # of one player's clicks; a long question holds up two or three
MAX_QUEUE = 200  # of all the players' together
MAX_USERS = 200  # whose last click is remembered
TICK = 0.001  # seconds between two clicks that the clock cannot put in order

_UNACKNOWLEDGED = ("sent", "finishing", "discarding")
_HOLDING = ("asking", "stuck")


class Queue:
    """Memory changes only after the journal has, so a failed write leaves both as they were.

    A click that starts at once is first journalled with its outcome, which saves a write. Until then it
    is unsaved, and its sender must be ready to send it again.
    """

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._open = {entry.id: entry for entry in journal.open_entries()}
        self._unsaved: set[str] = set()
        self._unnoted: list[Entry] = []  # acknowledged while the journal could not be written
        self._last_clicks: dict[str, Click] = {}  # by user
        self._ended: dict[str, float] = {}  # when the work on each of those stopped

    def knows(self, id: str) -> bool:
        return self.is_open(id) or self.journal.has(id)

    def is_open(self, id: str) -> bool:
        return id in self._open

    def sent(self, id: str) -> Entry | None:
        entry = self._open.get(id)
        return entry if entry and entry.state == "sent" else None

    def admit(self, click: Click, at: float) -> None:
        """A click that has come before is let go: the first one stands for both."""
        if self.knows(click.id):
            return
        self._note_acknowledged()
        last = self._last_clicks.get(click.user)
        if last and is_double(last, click, abs(at - self._ended.get(last.id, at))):
            self.save(Entry(click=click, at=at, state="done"))
            return
        if not click.gm:
            self._check_room(click)
        if len(self._last_clicks) >= MAX_USERS:
            self._last_clicks.clear()
        self._last_clicks[click.user] = click
        # After a restart, waiting clicks are put in order by their times, and the clock may have gone back.
        if before := next(reversed(self._open.values()), None):
            at = max(at, before.at + TICK)
        self._open[click.id] = Entry(click=click, at=at)
        self._unsaved.add(click.id)

    def _check_room(self, click: Click) -> None:
        """Answers are counted apart, so that a player who has clicked too often can still let them run."""
        is_answer = click.action == ANSWER
        waiting = [
            entry.click.user
            for entry in self._open.values()
            if not entry.click.gm and (entry.click.action == ANSWER) == is_answer
        ]
        if waiting.count(click.user) >= MAX_WAITING or len(waiting) >= MAX_QUEUE:
            raise Refusal("Too many of your clicks are waiting. Let the open questions be answered first.")

    def rest(self, now: float) -> None:
        """There is no more work for the moment."""
        self._ended = {click.id: self._ended.get(click.id, now) for click in self._last_clicks.values()}

    def secure(self, but: str = "") -> None:
        """Journals every click that is so far only in memory."""
        if unsaved := [self._open[id] for id in self._unsaved if id != but]:
            self.save(*unsaved)

    def forget_unsaved(self, but: str = "") -> None:
        for id in self._unsaved - {but}:
            self._unsaved.remove(id)
            self._last_clicks.pop(self._open.pop(id).click.user, None)

    def rewrite(self) -> None:
        """Fills a journal that has been started afresh."""
        self.save(*self._open.values())

    def save(self, *entries: Entry) -> None:
        self._note_acknowledged()
        self.journal.save(*entries)
        for entry in entries:
            self._unsaved.discard(entry.id)
            if entry.state in CLOSED:
                self._open.pop(entry.id, None)
            else:
                self._open[entry.id] = entry

    def acknowledge(self, entry: Entry) -> None:
        """This cannot fail, for the tokens have changed. Until it is written, nothing else is."""
        del self._open[entry.id]
        self._unnoted.append(entry)
        with suppress(StorageError):
            self._note_acknowledged()

    def _note_acknowledged(self) -> None:
        while self._unnoted:
            self.journal.acknowledge(self._unnoted[0])
            del self._unnoted[0]

    def next(self) -> Entry | None:
        """An unacknowledged result comes first. Then the oldest click that is not known to wait."""
        entries = self._open.values()
        for entry in entries:
            if entry.state in _UNACKNOWLEDGED:
                return entry
        for entry, held in self._in_line():
            if entry.state == "queued" or (entry.state == "waiting" and held.keys().isdisjoint(entry.tokens)):
                return entry
        return None

    def questions(self) -> list[Entry]:
        """The entries that wait for an answer, oldest first."""
        return [entry for entry in self._open.values() if entry.state in _HOLDING]

    def unplayed(self) -> list[Entry]:
        """People's clicks that stand at a question or behind one, oldest first."""
        entries = self._open.values()
        return [
            entry for entry in entries if entry.state in ("asking", "waiting") and not entry.click.automatic
        ]

    def holder(self, entry: Entry, tokens: Collection[str]) -> Entry | None:
        """The open question, if any, behind which this click on these tokens must wait."""
        if not self.questions():
            return None
        held = next((held for other, held in self._in_line() if other.id == entry.id), {})
        return _first_holder(held, tokens)

    def _in_line(self) -> Iterator[tuple[Entry, dict[str, Entry]]]:
        """Each entry, with the tokens that are held against it and the question that holds each.

        A person's click that waits holds its own tokens too, so that healing cannot overtake a wound.
        """
        held = {token: entry for entry in reversed(self.questions()) for token in entry.tokens}
        for entry in self._open.values():
            yield entry, held
            waits = entry.state == "waiting" and not entry.click.automatic
            if waits and (question := _first_holder(held, entry.tokens)):
                held = dict.fromkeys(entry.tokens, question) | held


def _first_holder(held: Mapping[str, Entry], tokens: Collection[str]) -> Entry | None:
    return min((held[token] for token in tokens if token in held), key=lambda entry: entry.at, default=None)
