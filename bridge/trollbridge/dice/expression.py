"""Parsed dice, and what rolling them gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

Draw = Callable[[int, int], list[int]]
"""Given a count and a number of sides, gives that many faces."""


@dataclass(frozen=True, slots=True)
class Pool:
    """NdM, of which `keep` count: the highest if it is positive, the lowest if negative, all if 0."""

    count: int
    sides: int
    keep: int = 0

    def roll(self, draw: Draw, faces: list[int]) -> int:
        drawn = draw(self.count, self.sides)
        faces += drawn
        if self.keep:
            drawn.sort(reverse=self.keep > 0)
            del drawn[abs(self.keep) :]
        return sum(drawn)

    def bounds(self) -> tuple[int, int]:
        counted = abs(self.keep) or self.count
        return counted, counted * self.sides

    def pools(self) -> Iterator["Pool"]:
        yield self

    def with_pools(self, change: Callable[["Pool"], "Pool"]) -> "Node":
        return change(self)

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{keep}"


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def roll(self, draw: Draw, faces: list[int]) -> int:
        return self.value

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def pools(self) -> Iterator[Pool]:
        yield from ()

    def with_pools(self, change: Callable[[Pool], Pool]) -> "Node":
        return self

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Sum:
    """Terms, each with its sign: 1 or -1."""

    terms: tuple[tuple[int, "Node"], ...]

    def roll(self, draw: Draw, faces: list[int]) -> int:
        return sum(sign * term.roll(draw, faces) for sign, term in self.terms)

    def bounds(self) -> tuple[int, int]:
        ends = [[sign * end for end in term.bounds()] for sign, term in self.terms]
        return sum(map(min, ends)), sum(map(max, ends))

    def pools(self) -> Iterator[Pool]:
        for _, term in self.terms:
            yield from term.pools()

    def with_pools(self, change: Callable[[Pool], Pool]) -> "Node":
        return Sum(tuple((sign, term.with_pools(change)) for sign, term in self.terms))

    def __str__(self) -> str:
        text = "".join(("+" if sign > 0 else "-") + _enclosed(term) for sign, term in self.terms)
        return text.removeprefix("+")


@dataclass(frozen=True, slots=True)
class Product:
    left: "Node"
    right: "Node"

    def roll(self, draw: Draw, faces: list[int]) -> int:
        return self.left.roll(draw, faces) * self.right.roll(draw, faces)

    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds(), self.right.bounds()
        corners = [left * right for left in lefts for right in rights]
        return min(corners), max(corners)

    def pools(self) -> Iterator[Pool]:
        yield from self.left.pools()
        yield from self.right.pools()

    def with_pools(self, change: Callable[[Pool], Pool]) -> "Node":
        return Product(self.left.with_pools(change), self.right.with_pools(change))

    def __str__(self) -> str:
        return f"{_enclosed(self.left)}*{_enclosed(self.right)}"


Node = Pool | Number | Sum | Product


def _enclosed(node: Node) -> str:
    return f"({node})" if isinstance(node, Sum) else str(node)


@dataclass(frozen=True, slots=True)
class Expression:
    """Dice and a flat bonus, kept apart because some rules look at the bare dice."""

    dice: Node
    bonus: int = 0
    low: int = field(init=False, compare=False)
    high: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        low, high = self.dice.bounds()
        object.__setattr__(self, "low", low + self.bonus)
        object.__setattr__(self, "high", high + self.bonus)

    @property
    def is_flat(self) -> bool:
        return isinstance(self.dice, Number)

    def roll(self, draw: Draw) -> "Roll":
        faces: list[int] = []
        total = self.dice.roll(draw, faces) + self.bonus
        return _new_tuple(Roll, (self, total, faces))

    def with_pools(self, change: Callable[[Pool], Pool]) -> "Expression":
        return Expression(self.dice.with_pools(change), self.bonus)

    def __str__(self) -> str:
        if self.is_flat:
            return str(self.low)
        return f"{self.dice}{self.bonus:+}" if self.bonus else str(self.dice)


class PoolRoll(NamedTuple):
    """One pool's faces in the order rolled, and whether each one counted."""

    pool: Pool
    faces: list[int]
    counted: list[bool]


class Roll(NamedTuple):
    """A rolled expression. `faces` holds every die, dropped ones too."""

    expression: Expression
    total: int
    faces: list[int]

    def pools(self) -> Iterator[PoolRoll]:
        remaining = iter(self.faces)
        for pool in self.expression.dice.pools():
            faces = list(islice(remaining, pool.count))
            counted = [True] * len(faces)
            if pool.keep:
                ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=pool.keep > 0)
                for place in ranked[abs(pool.keep) :]:
                    counted[place] = False
            yield PoolRoll(pool, faces, counted)


# A named tuple's own constructor would take a third of the time of a whole roll.
_new_tuple = tuple.__new__
