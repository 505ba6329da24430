"""Parsed dice, and what rolling them gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import compress, islice
from typing import NamedTuple

from ..errors import Refusal

Draw = Callable[[int, int], list[int]]
"""Given a count and a number of sides, gives that many faces."""

MAX_DICE = 1_000  # a meteor swarm is 40
MAX_EXPLOSIONS = 20  # of one die; even a d2 gets that far only once in a million rolls
_MAX_REROLLS = 100  # never reached by fair dice, since at most half of the faces are rerolled
DIGIT_DICE = (66, 666)  # read as digits, so a die that really has so many sides is written d066


@dataclass(frozen=True, slots=True)
class Pool:
    """NdM, of which `keep` count: the highest if it is positive, the lowest if negative, all if 0.

    Rerolls come first, then explosions. A die is kept or dropped together with what it exploded into.
    """

    count: int
    sides: int
    keep: int = 0
    reroll: int = 0  # faces up to this one are rolled again
    insist: bool = False  # and again, until they are higher
    explode: int = 0  # faces from this one up add another die
    label: str = ""

    @property
    def is_plain(self) -> bool:
        return not (self.keep or self.reroll or self.explode)

    def roll(self, draw: Draw, faces: list[int]) -> int:
        if self.reroll or self.explode:
            rolled = self.traced(draw)
            faces += rolled.faces
            return max(sum(compress(rolled.faces, rolled.counted)), self.bounds()[0])
        drawn = draw(self.count, self.sides)
        faces += drawn
        if self.keep:
            drawn.sort(reverse=self.keep > 0)
            del drawn[abs(self.keep) :]
        return sum(drawn)

    def traced(self, draw: Draw) -> "PoolRoll":
        """Rolls as a player does: the whole handful, then all that must be rolled again, and so on."""
        faces = draw(self.count, self.sides)
        if not (self.reroll or self.explode or self.keep):
            return PoolRoll(self, faces, [True] * len(faces))
        dice = [[place] for place in range(len(faces))]  # for each die, the places of the faces that it adds

        def roll_on(some: list[list[int]]) -> None:
            for places in some:
                places.append(len(faces))
                faces.extend(draw(1, self.sides))

        for _ in range(_MAX_REROLLS if self.insist else 1):
            if not (low := [places for places in dice if faces[places[-1]] <= self.reroll]):
                break
            roll_on(low)
        dice = [places[-1:] for places in dice]
        for _ in range(MAX_EXPLOSIONS if self.explode else 0):
            if not (high := [places for places in dice if faces[places[-1]] >= self.explode]):
                break
            roll_on(high)
        if self.keep:
            dice.sort(key=lambda places: sum(faces[place] for place in places), reverse=self.keep > 0)
            del dice[abs(self.keep) :]
        counted = {place for places in dice for place in places}
        return PoolRoll(self, faces, [place in counted for place in range(len(faces))])

    def bounds(self) -> tuple[int, int]:
        counted = abs(self.keep) or self.count
        least = self.reroll + 1 if self.insist else 1
        most = self.sides * (1 + MAX_EXPLOSIONS) if self.explode else self.sides
        return counted * least, counted * most

    def pools(self) -> Iterator["Pool"]:
        yield self

    def with_pools(self, change: Callable[["Pool"], "Pool"]) -> "Node":
        return change(self)

    def with_sides(self, sides: int) -> "Pool":
        """Another size of die, which explodes on as many of its highest faces."""
        reroll = min(self.reroll, sides // 2)
        explode = max(sides - (self.sides - self.explode), reroll + 2) if self.explode else 0
        return replace(self, sides=sides, reroll=reroll, explode=explode if explode <= sides else 0)

    def modifiers(self, explode_sign: str = "!") -> list[str]:
        """What is written after NdM. Foundry's sign for exploding is x."""
        written = []
        if self.reroll:
            written.append(f"{'rr' if self.insist else 'r'}{'<=' if self.reroll > 1 else ''}{self.reroll}")
        if self.explode:
            written.append(explode_sign + (f">={self.explode}" if self.explode < self.sides else ""))
        if self.keep:
            written.append(f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}")
        return written

    def __str__(self) -> str:
        text = f"{self.count}d{'0' if self.sides in DIGIT_DICE else ''}{self.sides}"
        if not self.is_plain:
            text += "".join(self.modifiers())
        return f"{text}[{self.label}]" if self.label else text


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
        right = f"({self.right})" if isinstance(self.right, Product) else _enclosed(self.right)
        return f"{_enclosed(self.left)}*{right}"


Node = Pool | Number | Sum | Product


def _enclosed(node: Node) -> str:
    is_negative = isinstance(node, Number) and node.value < 0
    return f"({node})" if is_negative or isinstance(node, Sum) else str(node)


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

    @property
    def top(self) -> int:
        """The highest total if no die explodes. `high` counts every explosion that there could be."""
        if any(pool.explode for pool in self.dice.pools()):
            return self.with_pools(lambda pool: replace(pool, explode=0)).high
        return self.high

    def roll(self, draw: Draw) -> "Roll":
        faces: list[int] = []
        total = self.dice.roll(draw, faces) + self.bonus
        return _new_tuple(Roll, (self, total, faces))

    def with_pools(self, change: Callable[[Pool], Pool]) -> "Expression":
        return Expression(self.dice.with_pools(change), self.bonus)

    def exploding(self) -> "Expression":
        """Each die explodes on its highest face, unless it has no other or explodes already."""
        return self.with_pools(
            lambda pool: (
                pool if pool.explode or pool.sides <= pool.reroll + 1 else replace(pool, explode=pool.sides)
            )
        )

    def doubled(self) -> "Expression":
        """Twice the dice, and the same bonus."""
        return self.with_pools(lambda pool: replace(pool, count=2 * pool.count, keep=2 * pool.keep))

    def times(self, times: int) -> "Expression":
        """The same dice and bonus, that many times over. Raises Refusal past MAX_DICE."""
        if times == 1:
            return self
        if self.is_flat or times <= 0:
            return Expression(Number(0), self.low * max(times, 0))
        if times * sum(pool.count for pool in self.dice.pools()) > MAX_DICE:
            raise Refusal(f"{self} rolled {times:,} times is more than {MAX_DICE:,} dice. Use fewer.")
        if isinstance(self.dice, Pool) and not self.dice.keep:
            return Expression(replace(self.dice, count=self.dice.count * times), self.bonus * times)
        terms = self.dice.terms if isinstance(self.dice, Sum) else ((1, self.dice),)
        return Expression(Sum(terms * times), self.bonus * times)

    def __str__(self) -> str:
        if self.is_flat:
            return str(self.low)
        return f"{self.dice}{self.bonus:+}" if self.bonus else str(self.dice)


@lru_cache(maxsize=256)
def die(sides: int) -> Expression:
    """One die, to pick among so many things. Unlike the text "d66", 66 sides are 66 sides."""
    return Expression(Pool(1, sides))


def flat(number: int) -> Expression:
    return Expression(Number(0), number)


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
            yield pool.traced(lambda count, _: list(islice(remaining, count)))


# A named tuple's own constructor would take a third of the time of a whole roll.
_new_tuple = tuple.__new__
