"""Taking results back, and leaving in place what has been changed by hand since."""

from collections.abc import Mapping
from typing import NamedTuple

from ..errors import Refusal
from ..rules import RuleSet, Token, Unread, conditions_of, with_conditions
from ..rules.model import FrozenMap
from .entry import Entry, TokenChange
from .journal import Journal

MAX_CHAIN = 2_000  # results taken back by one undo; a running calendar adds a tick a minute

# A hand edit to one of these is an amount gained or lost, which the undo keeps. The value is its floor.
_TALLIES = {"hp": None, "ac": None, "temp_hp": 0, "xp": 0, "potions": 0, "spare_shields": 0}


class Undoing(NamedTuple):
    entries: tuple[Entry, ...]  # newest first, so the one asked for is last
    tokens: dict[str, Token]
    stamps: dict[str, str]


def undoable(journal: Journal, id: str) -> Entry:
    """The result with this id, or the latest one."""
    entry = journal.get(id) if id else journal.last_undoable()
    if entry is None:
        raise Refusal("This campaign's journal has no such result." if id else "There is nothing to undo.")
    if entry.state == "undone":
        raise Refusal("That result has already been undone.")
    if entry.state != "done":
        raise Refusal("That click is not finished. Answer or cancel its question.")
    if not entry.undoable:
        raise Refusal("That card has nothing to undo.")
    return entry


def take_back(
    journal: Journal,
    ruleset: RuleSet,
    wanted: Entry,
    tokens: Mapping[str, Token | None],
    stamps: Mapping[str, str],
) -> Undoing:
    """Undoes a result, and first every later one that is in its way.

    A token that is gone is None in `tokens`. Raises Unread for any that are not there at all.
    """
    now = {address: token for address, token in tokens.items() if token}
    stamps = dict(stamps)
    undone: dict[str, Entry] = {}
    pile = [wanted]
    while pile:
        entry = pile[-1]
        if unread := [address for address in entry.changes if address not in tokens]:
            raise Unread(unread)
        present = [address for address in entry.changes if address in now]
        overtaken = next((address for address in present if stamps[address] != entry.id), None)
        if entry.id in undone:  # it stood in the way on two tokens
            pile.pop()
        elif overtaken is None:
            _check_scale(ruleset, entry)
            for address in present:
                now[address] = _reverse(ruleset, entry.changes[address], now[address])
                stamps[address] = entry.changes[address].earlier
            undone[entry.id] = pile.pop()
        elif later := _later(journal, stamps[overtaken], overtaken, entry):
            pile += reversed(later)
        else:
            raise Refusal(
                f"{now[overtaken].name} has been copied, restored or reset since that result, so it cannot "
                "be undone. Correct the token by hand. For an earlier result, use the Undo on its card."
            )
        if len(pile) + len(undone) > MAX_CHAIN:
            raise Refusal(f"More than {MAX_CHAIN:,} results stand on that one. Correct the tokens by hand.")
    if wanted.changes and now.keys().isdisjoint(wanted.changes):
        raise Refusal("That result's tokens no longer exist. For an earlier one, use the Undo on its card.")
    touched = {
        address: now[address] for entry in undone.values() for address in entry.changes if address in now
    }
    return Undoing(tuple(undone.values()), touched, stamps)


def _later(journal: Journal, stamp: str, address: str, than: Entry) -> list[Entry]:
    """The results that have touched the token since `than`, newest first. Empty if none lead back to it."""
    later: list[Entry] = []
    while stamp != than.id and len(later) <= MAX_CHAIN:
        entry = journal.get(stamp)
        if entry is None or entry.state != "done" or address not in entry.changes:
            return []
        later.append(entry)
        stamp = entry.changes[address].earlier
    return later


def _check_scale(ruleset: RuleSet, entry: Entry) -> None:
    moved_ac = any(change.before.ac != change.after.ac for change in entry.changes.values())
    if moved_ac and entry.descending != ruleset.ac.descending:
        raise Refusal("AC ran the other way when that result changed it. Correct the token by hand.")


def lay_over(ruleset: RuleSet, change: TokenChange, now: Token) -> Token:
    """Makes the change to a token that has been edited by hand since it was `change.before`."""
    before, after = change.before, change.after
    if before.shield != after.shield == now.shield and now.ac != before.ac:  # its AC went with it
        after = after.but(ac=before.ac)
    return _reverse(ruleset, TokenChange(before=after, after=before), now)


def _reverse(ruleset: RuleSet, change: TokenChange, now: Token) -> Token:
    restored: dict[str, object] = {}
    for attribute in change.before.differences(change.after):
        before, after, current = (getattr(token, attribute) for token in (change.before, change.after, now))
        if current == after or attribute == "conditions":
            restored[attribute] = before
        elif attribute == "counters":
            restored[attribute] = _counters_reversed(before, after, current)
        elif attribute in _TALLIES and None not in (before, after, current):
            restored[attribute] = _by_difference(attribute, current + before - after, change.before, now)
    token = now.but(**restored)
    if "conditions" in restored and now.conditions != change.after.conditions:
        then, since = set(conditions_of(change.after)), set(conditions_of(now))
        token = with_conditions(ruleset, token, sorted(since - then), sorted(then - since))
    return token


def _counters_reversed(
    before: Mapping[str, int], after: Mapping[str, int], now: Mapping[str, int]
) -> Mapping[str, int]:
    counters = FrozenMap(now)
    for id in before.keys() | after.keys():
        if id in before and id in after and id in now:
            counters[id] = max(now[id] + before[id] - after[id], 0)
        elif now.get(id) == after.get(id):
            counters.pop(id, None)
            counters.update({id: before[id]} if id in before else {})
    return counters


def _by_difference(attribute: str, value: int, before: Token, now: Token) -> int:
    if attribute == "hp":  # from 0 to the maximum, unless the sheet has been outside that
        seen = (before.hp or 0, now.hp or 0)
        value = max(value, min(0, *seen))
        return value if now.max_hp is None else min(value, max(now.max_hp, *seen))
    floor = _TALLIES[attribute]
    return value if floor is None else max(value, floor)
