"""Spell slots, which are counted by spell level."""

from collections.abc import Sequence
from itertools import zip_longest

from ..answers import Choice
from ..events import Changed
from ..token import Prepared
from . import facts, numbers
from .play import Play


def spend(play: Play, address: str, level: int) -> None:
    """If it has one of that level."""
    left = numbers.slots_left(facts.of(play, address))
    if 0 < level <= len(left) and left[level - 1]:
        _add(play, address, level, -1)


def shift(play: Play, address: str, change: int) -> None:
    """One slot at a time, each of the level that its owner picks."""
    for _ in range(abs(change)):
        token, view = play[address], facts.of(play, address)
        slots = numbers.slots_left(view)
        pairs = zip(slots, (*numbers.max_slots(view), *slots), strict=False)
        levels = [level for level, (now, most) in enumerate(pairs, 1) if (now if change < 0 else now < most)]
        if not levels:
            return
        text = f"Which spell slot does {token.name} {'lose' if change < 0 else 'regain'}?"
        level = int(play.ask("slot", address, text, tuple(Choice(str(n), f"Level {n}") for n in levels)))
        _add(play, address, level, -1 if change < 0 else 1)


def _add(play: Play, address: str, level: int, change: int) -> None:
    view = facts.of(play, address)
    before = numbers.slots_left(view)
    play.change(address, slots=before)  # so that the card says what it had
    if not numbers.max_slots(view):  # with no table, those that it came with are what a rest restores
        play.change(address, max_slots=before)
    put(play, address, (*before[: level - 1], before[level - 1] + change, *before[level:]))


def refill(play: Play, address: str, only_level: int | None = None) -> None:
    own, prepared = play[address].slots, play[address].prepared
    if prepared:
        again = (each.but(left=max(each.left, each.most)) for each in prepared)
        prepare(
            play,
            address,
            [
                new if only_level in (None, new.level) else old
                for old, new in zip(prepared, again, strict=True)
            ],
        )
    elif own:  # a token that lists none does not track them here
        pairs = zip_longest(own, numbers.max_slots(facts.of(play, address)), fillvalue=0)
        slots = [max(pair) if only_level in (None, level) else pair[0] for level, pair in enumerate(pairs, 1)]
        put(play, address, tuple(slots if only_level is None else slots[: max(len(own), only_level)]))


def prepare(play: Play, address: str, prepared: Sequence[Prepared]) -> None:
    """Its slots follow."""
    play.change(address, prepared=tuple(prepared))
    put(play, address, held_by(prepared, len(play[address].slots)))


def held_by(prepared: Sequence[Prepared], levels: int) -> tuple[int, ...]:
    """The slots that these spells fill, for at least so many levels."""
    top = max(levels, *(each.level for each in prepared))
    return tuple(sum(each.left for each in prepared if each.level == level) for level in range(1, top + 1))


def put(play: Play, address: str, slots: tuple[int, ...]) -> None:
    before = play[address].slots
    if slots != before:
        play.change(address, slots=slots)
        play.tell(Changed(address, "spell slots", before, slots))
