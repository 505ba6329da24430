"""Counts each turn, round and hour once for each token.

What has been counted is in the token's record, so a token from an older save has it all to come again.
"""

from collections.abc import Collection, Iterable
from zlib import crc32

from ...campaign.click import Click
from ...campaign.entry import Entry
from ...campaign.journal import Journal
from ...errors import Refusal
from ..sheets.record import Counted
from .exchange import Exchange
from .roster import Roster

MAX_MARKS = 90  # in a record; with three to a round, the tracker can be wound back thirty rounds
YEAR = 366 * 24 * 60 * 60  # a VTT's clock that is further back than this has been set, not wound back

_START, _END, _NEW_ROUND = "start-turn", "end-turn", "initiative"


def still_to_count(journal: Journal, entry: Entry, roster: Roster) -> Exchange[Entry | None]:
    """The entry without the tokens that have had it, or None if nothing is left of it.

    A turn that everyone has had comes back as a repeat, for its end still serves what has landed since.
    """
    click = entry.click
    if not (meant := _reached(click)):
        return entry  # which is never a repeat
    yield from roster.read(meant)
    reached = [address for address in meant if address in roster.tokens]
    had = [address for address in reached if _has_had(journal, click, roster, address)]
    if not had:
        return entry.but(repeat=False)
    if not click.automatic and click.action != _START:
        whose = f"{roster.tokens[had[0]].name}'s turn" if click.action == _END else "That"
        raise Refusal(f"{whose} has already been counted for this round. Advance the tracker, or pass time.")
    if left := tuple(address for address in reached if address not in had and click.action != _NEW_ROUND):
        return entry.but(repeat=False, click=click.but(targets=left))
    return entry.but(repeat=True) if click.action in (_START, _END) else None


def count(click: Click, roster: Roster, changed: Collection[str]) -> None:
    """Notes the click in the roster, which then writes it with the result."""
    reached = [address for address in _reached(click) if address in roster.tokens]
    if click.action == _NEW_ROUND:  # any one token can vouch for it, which saves writing them all
        reached = list(changed) or reached[:1]
    mark = _mark(click)
    for address in reached:
        marks, until = roster.counted[address].marks, roster.counted[address].until
        if mark and mark not in marks:
            marks = (*marks, mark)[-MAX_MARKS:]
        roster.counted[address] = Counted(marks=marks, until=until if click.until is None else click.until)


def uncount(undone: Iterable[Entry], roster: Roster) -> Exchange[None]:
    """A turn that is undone can end again."""
    for click in (entry.click for entry in undone if not entry.repeat):
        yield from roster.read(_reached(click))
        for address in roster.counted.keys() & _reached(click):
            counted = roster.counted[address]
            marks = tuple(mark for mark in counted.marks if mark != _mark(click))
            roster.counted[address] = Counted(
                marks=marks, until=counted.until if click.until is None else None
            )


def _mark(click: Click) -> str:
    """Short, since a record holds many."""
    is_counted = click.action in (_START, _END) or (click.action == _NEW_ROUND and click.automatic)
    return f"{crc32(f'{click.action} {click.round}'.encode()):08x}" if click.round and is_counted else ""


def _reached(click: Click) -> tuple[str, ...]:
    if click.until is None and not _mark(click):
        return ()
    return click.targets or click.tokens or click.company


def _has_had(journal: Journal, click: Click, roster: Roster, address: str) -> bool:
    counted = roster.counted[address]
    if click.until is not None:
        return counted.until is not None and 0 <= counted.until - click.until <= YEAR
    return _mark(click) in counted.marks or _had_in_format_1(journal, click, address, roster.stamps[address])


def _had_in_format_1(journal: Journal, click: Click, address: str, stamp: str) -> bool:
    """The first release counted in the journal. That holds, unless the token dates from before the count."""
    parts = ("turn", click.round, *click.tokens) if click.action == _END else ("round", click.round)
    marked = journal.marked("\n".join(parts)) if click.action != _START else None
    if marked is None or address not in marked.changes:
        return marked is not None
    while stamp != marked.id and (later := journal.get(stamp)) and address in later.changes:
        stamp = later.changes[address].earlier
    return stamp == marked.id
