"""Numbers that note what a rule finds out about them.

A rule that is given 21 hit points and asks only whether 5 damage fells them would have done the same with
any number from 6 up. One run on watched numbers thus stands for many, and nothing is assumed about the rule.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any

from ..rules import ActiveCondition
from ..rules.model import FrozenMap

Finding = tuple[int, Any, Any]
_JOINT = -100  # the place of a joint variable, which is never stored


class Variable:
    """Every value from `low` to `high` would have taken the rule down the same branches so far."""

    __slots__ = ("findings", "high", "low", "place", "rank", "value")

    def __init__(
        self, value: int, rank: int, findings: "Findings", place: int, low: float = -inf, high: float = inf
    ) -> None:
        """Whatever narrows its range joins `findings`: its `place`, the number asked or None, the answer."""
        self.value = value
        self.rank = rank  # where two variables meet, the one of lower rank stays open and the other is pinned
        self.low = low
        self.high = high
        self.findings = findings
        self.place = place

    def meets(self, number: int) -> bool:
        meets = self.value >= number
        if self.low < number <= self.high:
            self.findings.append((self.place, number, meets))
            self.low, self.high = (number, self.high) if meets else (self.low, number - 1)
        return meets

    def pin(self) -> int:
        if self.low < self.high:
            self.findings.append((self.place, None, self.value))
            self.low = self.high = self.value
        return self.value


class Joint(Variable):
    """`points + factor * roll`, such as hit points less damage, with neither of the two pinned."""

    __slots__ = ("factor", "points", "roll")

    def __init__(self, points: Variable, factor: int, roll: Variable) -> None:
        super().__init__(points.value + factor * roll.value, points.rank, points.findings, _JOINT)
        self.points, self.factor, self.roll = points, factor, roll


class Findings(list[Finding]):
    """Of one run, in order. The first time that hit points meet a small roll, the two are joined."""

    def __init__(self) -> None:
        self.points: set[Variable] = set()
        self.small_rolls: set[Variable] = set()
        self.joint: Joint | None = None
        self._joined_at = 0

    def join(self, points: Variable, factor: int, roll: Variable) -> Joint | None:
        if self.joint is None and points in self.points and roll in self.small_rolls:
            self.joint, self._joined_at = Joint(points, factor, roll), len(self)
        joint = self.joint
        return joint if joint and (joint.points, joint.factor, joint.roll) == (points, factor, roll) else None

    def as_if_pinned(self) -> Iterator[list[Finding]]:
        """For each total that the joined roll may have had: what a run that pinned it would have found.

        Meanwhile the roll has that total.
        """
        if self.joint is None:
            yield self
            return
        points, factor, roll = self.joint.points, self.joint.factor, self.joint.roll
        for total in range(int(roll.low), int(roll.high) + 1):
            roll.value = total
            found, added = [*self[: self._joined_at], (roll.place, None, total)], factor * total
            for place, number, answer in self[self._joined_at :]:
                if place == _JOINT and number is None:
                    found.append((points.place, None, answer - added))
                elif place == _JOINT:
                    found.append((points.place, number - added, answer))
                elif place != roll.place:
                    found.append((place, number, answer))
            yield found


def _pinning(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: operation(int(self), *others)


def _pinning_reflected(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda self, other: operation(other, int(self))


class Watched:
    """`scale * variable + offset`. It is no subclass of int, which Python could read without asking."""

    __slots__ = ("offset", "scale", "variable")

    def __init__(self, variable: Variable, scale: int = 1, offset: int = 0) -> None:
        self.variable = variable
        self.scale = scale
        self.offset = offset

    def __index__(self) -> int:
        return self.scale * self.variable.pin() + self.offset

    def __add__(self, other: Any) -> Any:
        if isinstance(other, int):
            return Watched(self.variable, self.scale, self.offset + other) if other else self
        if not isinstance(other, Watched):
            return int(self) + other
        if other.variable.rank < self.variable.rank:
            return other + self
        for one, another in ((self, other), (other, self)):
            both = one.variable
            if isinstance(both, Joint) and both.points is another.variable and one.scale == -another.scale:
                return Watched(both.roll, one.scale * both.factor, self.offset + other.offset)
        if other.variable is not self.variable:
            own = self.variable
            joint = abs(self.scale) == 1 and own.findings.join(own, self.scale * other.scale, other.variable)
            return Watched(joint, self.scale, self.offset + other.offset) if joint else self + int(other)
        scale, offset = self.scale + other.scale, self.offset + other.offset
        return Watched(self.variable, scale, offset) if scale else offset

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, int):
            return Watched(self.variable, self.scale * other, self.offset * other) if other else 0
        return int(self) * other

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, int):
            return self._meets(other)
        return bool(self - other >= 0)

    def __le__(self, other: Any) -> bool:
        if isinstance(other, int):
            return not self._meets(other + 1)
        return bool(self - other <= 0)

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | float | Watched) and self <= other and self >= other

    def __bool__(self) -> bool:
        return self._meets(1) or not self._meets(0)

    def _meets(self, number: int) -> bool:
        short = number - self.offset
        if self.scale > 0:
            return self.variable.meets(-(-short // self.scale))
        return not self.variable.meets(short // self.scale + 1)

    # Whatever else is done with it takes its exact value.
    __hash__ = _pinning(hash)
    __abs__ = _pinning(abs)
    __round__ = _pinning(round)
    __str__ = _pinning(str)
    __format__ = _pinning(format)
    __floordiv__ = _pinning(operator.floordiv)
    __truediv__ = _pinning(operator.truediv)
    __mod__ = _pinning(operator.mod)
    __divmod__ = _pinning(divmod)
    __rfloordiv__ = _pinning_reflected(operator.floordiv)
    __rtruediv__ = _pinning_reflected(operator.truediv)
    __rmod__ = _pinning_reflected(operator.mod)
    __rdivmod__ = _pinning_reflected(divmod)


def pinned(value: Any) -> Any:
    """The value with each watched number in it made plain. One that holds none is given back as it is."""
    if type(value) is Watched:
        return int(value)
    if type(value) is tuple:
        changes = _pinned_parts(enumerate(value))
        return tuple(changes.get(*part) for part in enumerate(value)) if changes else value
    if type(value) is FrozenMap:
        changes = _pinned_parts(value.items())
        return FrozenMap(value | changes) if changes else value
    changes = _pinned_parts(vars(value).items())
    return value.but(**changes) if changes else value


def _pinned_parts(parts: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    return {
        key: plain for key, part in parts if type(part) in _MAY_HOLD and (plain := pinned(part)) is not part
    }


_MAY_HOLD = frozenset({Watched, tuple, FrozenMap, ActiveCondition})
