"""What a journal says of a campaign: its log, and its tokens as they were last seen."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from pydantic import ValidationError

from ...campaign.entry import CLOSED, Entry
from ...campaign.journal import Journal
from ...rules import Token
from .building import card_of

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_LIST_MARK = re.compile(r"^([0-9]*)([-+.)])")


class Logged(NamedTuple):
    id: str
    when: datetime
    user: str
    title: str
    lines: tuple[str, ...]  # as the GM saw them
    undone: bool


def results(journal: Journal, since: date | None = None) -> Iterator[Logged]:
    """Those that reached the table and had something to tell. An undo shows only as what it struck out."""
    for entry in journal:
        when = datetime.fromtimestamp(entry.at)
        counts = entry.is_result and entry.state in CLOSED and not (entry.undoes or entry.quiet)
        try:
            card = card_of(entry) if counts and (since is None or when.date() >= since) else None
        except ValidationError:
            journal.unreadable.add(entry.id)
            continue
        if card:
            yield Logged(
                entry.id, when, entry.click.user, card.lines[0], card.lines[1:], entry.state == "undone"
            )


def gaps_in(journal: Journal) -> str:
    """What `results` had to leave out, if anything."""
    if not journal.unreadable:
        return ""
    count = len(journal.unreadable)
    return (
        f"{count} {'entry' if count == 1 else 'entries'} cannot be read in {journal.path}, so the log is "
        "incomplete. Tokens keep their wounds. For the whole log, restore that file from a backup."
    )


def markdown(title: str, log: Iterable[Logged]) -> Iterator[str]:
    """Lines for campaign notes, with a heading for each day."""
    yield f"# {_escaped(title)}"
    day = None
    for result in log:
        if result.when.date() != day:
            day = result.when.date()
            yield from ("", f"## {day.day} {day:%B %Y}", "")
        heading = f"**{_escaped(result.title)}**"
        if result.undone:
            yield f"- {result.when:%H:%M} ~~{heading}~~ (undone)"
        else:
            yield f"- {result.when:%H:%M} {heading}"
            yield from (f"  - {_escaped(line)}" for line in result.lines)


def last_seen(entries: Iterable[Entry]) -> dict[str, Token]:
    """By address, given entries oldest first."""
    applied = (entry for entry in entries if entry.state in CLOSED)
    return {address: change.after for entry in applied for address, change in entry.changes.items()}


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_MARK.sub(r"\1\\\2", text)
