"""Tokens in a form that is quick to look up: a few numbers that keep changing, and a shape for the rest.

Equal shapes, fighters and changes are one object, so they are hashed and compared by identity.
"""

from bisect import insort
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..rules import Token
from ..rules.engine import state
from .fates import DAY, Fate, fate_of, outlasts_a_day
from .watched import Watched, pinned

NUMBERS = ("hp", "max_hp")
_FAR_OFF = 365 * DAY  # stands for every clock that no fight could run down


class Fighter:
    __slots__ = ("hp", "numbers", "out", "shape")

    def __init__(self, shape: "Shape", numbers: tuple[int, ...]) -> None:
        self.shape = shape
        self.numbers = numbers
        self.hp = numbers[0]
        self.out = shape.out


Transition = Callable[[Fighter], Fighter]


def unchanged(fighter: Fighter) -> Fighter:
    return fighter


class _Shift(NamedTuple):
    """What becomes of one number: it moves by `amount`, or else is set to it."""

    moves: bool
    amount: int


_ALL_ZERO = (_Shift(False, 0),) * len(NUMBERS)


class Shape:
    """A token with its numbers at 0, or None where it has none. Those who are out keep only their fate."""

    def __init__(self, career: "Career", token: Token, fate: Fate, *, out: bool) -> None:
        self.career = career
        self.token = token
        self.fate = fate
        self.out = out
        self.fighter = cache(self._fighter)
        self.change_by = cache(self._change_by)

    def token_with(self, numbers: Sequence[Any]) -> Token:
        named = zip(NUMBERS, numbers, strict=True)
        return self.token.but(**{name: n for name, n in named if getattr(self.token, name) is not None})

    def change(self, before: Token, after: Token) -> Transition:
        """What a rule did to a token of this shape, in a form that holds for other values of its numbers."""
        if after is before:
            return unchanged
        was = vars(before)
        changed = [name for name, value in vars(after).items() if value is not was[name]]
        only_numbers = all(name in NUMBERS and was[name] is not None for name in changed)
        shape = self if only_numbers else self.career.shape_of(after)
        if shape.out:
            return shape.change_by(_ALL_ZERO)
        return shape.change_by(tuple([_shift(was[name], getattr(after, name)) for name in NUMBERS]))

    def _fighter(self, numbers: tuple[int, ...]) -> Fighter:
        fighter = Fighter(self, numbers)
        insort(self.career.by_hp, fighter, key=lambda each: -each.hp)
        return fighter

    def _change_by(self, shifts: tuple[_Shift, ...]) -> Transition:
        @cache
        def change(fighter: Fighter) -> Fighter:
            pairs = zip(shifts, fighter.numbers, strict=True)
            return self.fighter(tuple([shift.amount + shift.moves * number for shift, number in pairs]))

        return change


class Career:
    """All the shapes that one token takes in the course of a fight."""

    def __init__(self, token: Token, *, fight_on: bool) -> None:
        self._start = token
        self._fight_on = fight_on
        self._shapes: dict[Token | Fate, Shape] = {}
        self.by_hp: list[Fighter] = []  # every fighter that it has been, from the most hit points down
        self.first = self.shape_of(token).fighter(tuple(getattr(token, name) or 0 for name in NUMBERS))

    def shape_of(self, token: Token) -> Shape:
        fate = fate_of(token, self._start)
        out = self._is_out(token, fate)
        token = self._start if out else _without_numbers(token)
        key = fate if out else token
        shape = self._shapes.get(key)
        if shape is None:
            shape = self._shapes[key] = Shape(self, token, fate, out=out)
        return shape

    def _is_out(self, token: Token, fate: Fate) -> bool:
        if not self._fight_on:
            return fate.outcome != "fighting"
        sinking = fate.outcome == "dying" and state.condition_with(token, "no-action") is not None
        return sinking or state.is_down(token)


def _without_numbers(token: Token) -> Token:
    wounds = tuple(
        [wound.but(clock=_FAR_OFF) if outlasts_a_day(wound) else wound for wound in token.conditions]
    )
    zeros = {name: 0 for name in NUMBERS if getattr(token, name) is not None}
    plain: Token = pinned(token.but(conditions=wounds, **zeros))
    return plain


def _shift(before: Any, after: Any) -> _Shift:
    watched = isinstance(after, Watched) and isinstance(before, Watched)
    if watched and after.variable is before.variable and after.scale == 1:
        return _Shift(True, after.offset)
    return _Shift(False, 0 if after is None else int(after))
