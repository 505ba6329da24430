"""Spell slots, which are counted by spell level."""

from itertools import zip_longest

from ..answers import Choice
from ..events import Changed
from . import facts, numbers
from .play import Play


def shift(play: Play, address: str, change: int) -> None:
    """One slot at a time, each of the level that its owner picks."""
    for _ in range(abs(change)):
        token = play[address]
        slots = list(token.slots)
        pairs = zip(slots, (*numbers.max_slots(facts.of(play, address)), *slots), strict=False)
        levels = [
            level for level, (left, most) in enumerate(pairs, 1) if (left if change < 0 else left < most)
        ]
        if not levels:
            return
        text = f"Which spell slot does {token.name} {'lose' if change < 0 else 'regain'}?"
        level = int(play.ask("slot", address, text, tuple(Choice(str(n), f"Level {n}") for n in levels)))
        slots[level - 1] += -1 if change < 0 else 1
        put(play, address, tuple(slots))


def refill(play: Play, address: str, only_level: int | None = None) -> None:
    own = play[address].slots
    if own:  # a token that lists none does not track them here
        pairs = zip_longest(own, numbers.max_slots(facts.of(play, address)), fillvalue=0)
        slots = [max(pair) if only_level in (None, level) else pair[0] for level, pair in enumerate(pairs, 1)]
        put(play, address, tuple(slots if only_level is None else slots[: max(len(own), only_level)]))


def put(play: Play, address: str, slots: tuple[int, ...]) -> None:
    before = play[address].slots
    if slots != before:
        play.change(address, slots=slots)
        play.tell(Changed(address, "spell slots", before, slots))
