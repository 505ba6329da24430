"""Tokens in a form that is quick to look up: a few numbers that keep changing, and a shape for the rest.

Equal shapes, fighters and changes are one object, so they are hashed and compared by identity.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from operator import add, is_, mul
from typing import Any, Final, NamedTuple, cast

from ..rules import RuleSet, Token
from ..rules.engine import modifiers, state, triggers
from ..rules.engine.facts import Facts
from .fates import DAY, Fate, fate_of
from .watched import Joint, Watched, pinned
from .wounds import LONG_ROUNDS, Wounds

OWN_NUMBERS: Final = ("hp", "max_hp")
"""After these come 1 if any counted wound is a lasting one, and then the count of each kind."""

_LASTING = len(OWN_NUMBERS)
_COUNTS = _LASTING + 1


class End(NamedTuple):
    """How a fighter would be left, if the fight stopped now."""

    fate: Fate
    out: bool
    fallen: bool  # dead or helpless


class Fighter:
    __slots__ = ("build", "end", "hp", "numbers", "out", "shape")

    def __init__(self, shape: "Shape", numbers: tuple[int, ...]) -> None:
        self.shape = shape
        self.numbers = numbers
        self.hp = numbers[0]
        self.build = shape.builds[numbers[_COUNTS:]]  # the same for all who differ only in hit points
        self.out = shape.end.out
        self.end = shape.scarred_end if numbers[_LASTING] else shape.end


Transition = Callable[[Fighter], Fighter]


def unchanged(fighter: Fighter) -> Fighter:
    return fighter


class ByTheRoll(NamedTuple):
    """A transition that the memo settles for each total of the roll that was joined to hit points."""

    settle: Callable[[], Transition]


class Shape:
    """A token with its numbers at 0, or None where it has none. Those who are gone keep only their end."""

    def __init__(self, career: "Career", token: Token, end: End, *, gone: bool) -> None:
        self.career = career
        self.token = token
        self.end = end
        self.scarred_end = end._replace(fate=end.fate._replace(lasting_wound=end.fate.outcome != "dead"))
        self.gone = gone  # it is out, and takes no more turns
        self.sources = {each.source for each in token.conditions if each.source and not gone}
        self.builds: defaultdict[tuple[int, ...], object] = defaultdict(object)
        self.fighter = cache(self._fighter)
        self.change_by = cache(self._change_by)

    def token_with(self, numbers: Sequence[Any]) -> Token:
        token, named = self.token, zip(OWN_NUMBERS, numbers, strict=False)
        return token.but(
            conditions=(*self.career.wounds.standing_for(numbers[_COUNTS:]), *token.conditions),
            **{name: number for name, number in named if getattr(token, name) is not None},
        )

    def change(self, before: Token, after: Token) -> Transition:
        """What a rule did to a token of this shape, in a form that holds for other values of its numbers."""
        if after is before:
            return unchanged
        was = vars(before)
        changed = {name for name, value in vars(after).items() if value is not was[name]}
        others, gains, lasting = self.career.wounds.sort_out(before, after)
        if len(others) == len(self.token.conditions) and all(map(is_, others, self.token.conditions)):
            changed.discard("conditions")
        only_numbers = all(name in OWN_NUMBERS and was[name] is not None for name in changed)
        shape = self if only_numbers else self.career.shape_of(after.but(conditions=tuple(others)))
        counts = [(0, 0) if shape.gone else (1, gain) for gain in gains]

        def settle() -> Transition:
            own = [(0, 0) if shape.gone else _shift(was[name], getattr(after, name)) for name in OWN_NUMBERS]
            kept, added = zip(*own, (0, 1) if lasting else (1, 0), *counts, strict=True)
            is_same = shape is self and all(kept) and not any(added)
            return unchanged if is_same else shape.change_by(kept, added)

        is_open = isinstance(after.hp, Watched) and isinstance(after.hp.variable, Joint)
        return cast(Transition, ByTheRoll(settle)) if is_open else settle()

    def _fighter(self, numbers: tuple[int, ...]) -> Fighter:
        fighter = Fighter(self, numbers)
        insort(self.career.by_hp, fighter, key=lambda each: -each.hp)
        return fighter

    def _change_by(self, kept: tuple[int, ...], added: tuple[int, ...]) -> Transition:
        """Each number is multiplied by 1 or 0, and then added to."""
        return cache(lambda fighter: self.fighter(tuple(map(add, map(mul, kept, fighter.numbers), added))))


class Career:
    """All the shapes that one token takes in the course of a fight."""

    def __init__(
        self, rules: RuleSet, token: Token, *, fight_on: bool, alone: bool = True, short_cuts: bool = False
    ) -> None:
        """One who is `alone` has lost as soon as it is out. Others may come round while friends fight on."""
        longest = DAY if alone else min(LONG_ROUNDS * rules.time.round, DAY)
        self.wounds = Wounds(rules, token, short_cuts=short_cuts, longest=longest)
        self._start = token
        self._fight_on = fight_on
        self._alone = alone
        self._may_rise = awaits(rules, token, "start-turn")
        self._shapes: dict[Token | End, Shape] = {}
        self.by_hp: list[Fighter] = []  # every fighter that it has been, from the most hit points down
        own = [getattr(token, name) or 0 for name in OWN_NUMBERS]
        self.first = self.shape_of(token).fighter((*own, 0, *[0] * self.wounds.kinds))

    def shape_of(self, token: Token) -> Shape:
        """The token is without its counted wounds."""
        fate = fate_of(token, self._start)
        end = End(fate, self._is_out(token, fate), state.is_down(token))
        gone = end.out and not self._may_come_round(token, fate)
        token = self._start if gone else self._without_numbers(token)
        key = end if gone else token
        shape = self._shapes.get(key)
        if shape is None:
            shape = self._shapes[key] = Shape(self, token, end, gone=gone)
        return shape

    def puts_out(self, token: Token) -> bool:
        return bool(token.conditions) and self._is_out(token, fate_of(token, self._start))

    def _is_out(self, token: Token, fate: Fate) -> bool:
        if not self._fight_on:
            return fate.fled or fate.outcome != "fighting"
        sinking = fate.outcome == "dying" and state.condition_with(token, "no-action") is not None
        return sinking or state.is_down(token) or state.has(token, "routed")

    def _may_come_round(self, token: Token, fate: Fate) -> bool:
        if self._alone or fate.outcome == "dead" or not state.is_down(token):
            return False
        return self._may_rise or not (state.has(token, "unconscious") or state.has(token, "dying"))

    def _without_numbers(self, token: Token) -> Token:
        zeros = {name: 0 for name in OWN_NUMBERS if getattr(token, name) is not None}
        plain: Token = pinned(token.but(conditions=self.wounds.tidy(token.conditions), **zeros))
        return plain


def awaits(rules: RuleSet, token: Token, moment: str) -> bool:
    """Whether it has a rule that may fire at that moment."""
    awaiting = triggers.awaiting(rules, (moment,), token.role, token.features)
    return any(modifiers.is_had(Facts(rules, token), *each) for each in awaiting)


def _shift(before: Any, after: Any) -> tuple[int, int]:
    if isinstance(after, Watched) and isinstance(before, Watched) and after.scale == 1:
        variable = after.variable
        if variable is before.variable:
            return 1, after.offset
        if isinstance(variable, Joint) and variable.points is before.variable:
            return 1, after.offset + variable.factor * variable.roll.value
    return 0, 0 if after is None else int(after)
