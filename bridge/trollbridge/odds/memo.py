"""Every way in which a rule can come out, found by running it and remembered by what it read.

For each set of shapes there is a tree. A fork is a roll, or a question that the rule put to a number, and a
leaf is what the rule gave. The rule itself is run only to follow a branch that nobody has yet been down.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf, prod
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, cast

from ..dice import Draw, Expression, Roll, seeded_draw
from ..rules import Dice, Token
from .answerers import CarefulPlayer, RandomDice
from .budget import Budget, OverBudget
from .distribution import Distribution, distribution
from .fighters import OWN_NUMBERS, ByTheRoll, Fighter, Shape
from .watched import Finding, Findings, Variable, Watched

Value = TypeVar("Value", bound=Hashable)

MAX_BRANCHES = 5_000  # of one rule on one set of tokens; an attack that ends on a table has a few hundred
_MAX_RUNS = 20_000  # that one memo remembers, which bounds its memory
_SMALL_ROLL = 50  # totals; one run stands for them all, and adds a branch for each

# A count of wounds is pinned before a roll is, and a roll before hit points are.
_ROLL_RANK, _WOUNDS_RANK = 100, 1_000_000
_ROLL, _LEAF = -1, -2


class _Node:
    """With a `place`, it asks whether that variable meets the `detail`, or if that is None, what it is."""

    __slots__ = ("branches", "detail", "place", "totals")

    def __init__(self, place: int, detail: Any) -> None:
        self.place = place
        self.detail = detail  # for a roll, its dice; for a leaf, the value
        self.totals = _totals_of(detail) if place == _ROLL else None
        self.branches: dict[Any, _Node] = {}  # by answer


@lru_cache(maxsize=256)
def _totals_of(dice: Expression) -> Distribution | None:
    try:
        return distribution(dice)
    except OverBudget:
        return None


class _Range(NamedTuple):
    """Of the totals of a roll."""

    totals: Distribution
    low: float
    high: float


class Spread(Generic[Value]):
    """The chance of each value, for all fighters of the same shapes whose numbers are within the limits."""

    def __init__(self, chances: dict[Value, float], limits: dict[int, tuple[float, float]]) -> None:
        self.chances = chances
        self.limits = limits  # by a number's place among those of all the fighters
        self.values = list(chances)
        # Bisecting these with a random number from 0 to 1 picks a value by its chance.
        self.thresholds = list(accumulate(chances.values()))[:-1]

    def holds_for(self, numbers: Sequence[int]) -> bool:
        return all(low <= numbers[place] <= high for place, (low, high) in self.limits.items())


class Memo(Generic[Value]):
    """`rule` is given the shapes, their tokens and dice. It returns no watched number."""

    def __init__(
        self, rule: Callable[[Sequence[Shape], Sequence[Token], Dice], Value], generator: Random
    ) -> None:
        self._rule = rule
        self._random = generator.random
        self._draw = seeded_draw(generator.getrandbits(64))
        self._trees: dict[tuple[Shape, ...], _Node] = {}
        self._spreads: defaultdict[tuple[Shape, ...], list[Spread[Value]]] = defaultdict(list)
        self._runs = 0

    def draw(self, fighters: Sequence[Fighter]) -> Value:
        shapes, numbers = _split(fighters)
        node = self._trees.get(shapes)
        while node is not None:
            place, detail = node.place, node.detail
            if place >= 0:
                node = node.branches.get(numbers[place] if detail is None else numbers[place] >= detail)
            elif place == _LEAF:
                return detail  # type: ignore[no-any-return]
            else:
                if totals := node.totals:
                    numbers.append(totals.totals[bisect(totals.thresholds, self._random())])
                else:
                    numbers.append(detail.roll(self._draw).total)
                node = node.branches[None]
        return self._run(fighters, numbers)

    def run_at_random(self, fighters: Sequence[Fighter]) -> Value:
        """For what is too varied to be worth remembering."""
        tokens = [fighter.shape.token_with(fighter.numbers) for fighter in fighters]
        return self._rule(_split(fighters)[0], tokens, RandomDice(self._draw))

    def only_value(self, fighter: Fighter) -> Value | None:
        """What the rule gives for that shape, if no number and no roll has a part in it."""
        self.draw([fighter])
        root = self._trees.get((fighter.shape,))
        return root.detail if root and root.place == _LEAF else None

    def spread(self, fighters: Sequence[Fighter], runs: Budget) -> Spread[Value]:
        """Raises OverBudget. The runs made by then are kept for the next try."""
        shapes, numbers = _split(fighters)
        known = self._spreads[shapes]
        for spread in known:
            if spread.holds_for(numbers):
                return spread
        known.append(self._list(fighters, runs))
        return known[-1]

    def _list(self, fighters: Sequence[Fighter], runs: Budget) -> Spread[Value]:
        shapes, numbers = _split(fighters)
        chances: defaultdict[Value, float] = defaultdict(float)
        limits: dict[int, tuple[float, float]] = {}
        leaves = Budget(MAX_BRANCHES)
        ahead: list[tuple[dict[Any, _Node], Any, tuple[_Range, ...]]] = [(self._trees, shapes, ())]
        while ahead:
            branches, answer, rolls = ahead.pop()
            if answer not in branches:
                runs.spend()
                self._run(fighters, numbers + [totals.between(*ends)[0] for totals, *ends in rolls])
            node = branches.get(answer)
            if node is None or (node.place == _ROLL and node.totals is None):
                raise OverBudget
            if node.place == _LEAF:
                leaves.spend()
                chances[node.detail] += prod([totals.chance(low, high) for totals, low, high in rolls])
            elif node.totals:
                ahead.append((node.branches, None, (*rolls, _Range(node.totals, -inf, inf))))
            elif node.place < len(numbers):
                answer, low, high = _answer(node, numbers[node.place])
                least, most = limits.get(node.place, (low, high))
                limits[node.place] = max(low, least), min(high, most)
                ahead.append((node.branches, answer, rolls))
            else:
                which = node.place - len(numbers)
                for answer, part in _parts(node, rolls[which]):
                    ahead.append((node.branches, answer, (*rolls[:which], part, *rolls[which + 1 :])))
        return Spread(dict(chances), limits)

    def _run(self, fighters: Sequence[Fighter], numbers: Sequence[int]) -> Value:
        """`numbers` are the fighters' own, and then the totals of the first rolls."""
        dice, shapes = _WatchedDice(numbers, self._draw), _split(fighters)[0]
        tokens = [fighter.shape.token_with(dice.watch(fighter)) for fighter in fighters]
        result = self._rule(shapes, tokens, dice)
        value = _settled(result)
        if self._runs < _MAX_RUNS:
            self._runs += 1
            for findings in dice.findings.as_if_pinned():
                self._remember(shapes, [*findings, (_LEAF, _settled(result), None)])
        return value

    def _remember(self, shapes: tuple[Shape, ...], findings: Sequence[Finding]) -> None:
        branches: dict[Any, _Node] = self._trees
        answer: Any = shapes
        for place, detail, next_answer in findings:
            node = branches.get(answer) or branches.setdefault(answer, _Node(place, detail))
            assert node.place == place, "a rule gave two results for the same tokens and dice"
            branches, answer = node.branches, next_answer


def _settled(result: Value) -> Value:
    if type(result) is not tuple:
        return result
    parts = cast(tuple[object, ...], result)
    return cast(Value, tuple([each.settle() if type(each) is ByTheRoll else each for each in parts]))


class _WatchedDice(CarefulPlayer):
    """Makes the variables of one run, and gathers what the rule finds out about them."""

    def __init__(self, numbers: Sequence[int], draw: Draw) -> None:
        self.findings = Findings()
        self._numbers = numbers
        self._draw = draw
        self._made = 0

    def watch(self, fighter: Fighter) -> list[Watched]:
        numbers = [
            self._watched(number, own if own < len(OWN_NUMBERS) else _WOUNDS_RANK)
            for own, number in enumerate(fighter.numbers)
        ]
        self.findings.points.add(numbers[0].variable)
        return numbers

    def roll(self, purpose: str, expression: Expression) -> Roll:
        if expression.low == expression.high:
            return Roll(expression, expression.low, [])
        is_given = self._made < len(self._numbers)
        total = self._numbers[self._made] if is_given else expression.roll(self._draw).total
        self.findings.append((_ROLL, expression, None))
        watched = self._watched(total, _ROLL_RANK + self._made, expression.low, expression.high)
        if expression.high - expression.low < _SMALL_ROLL:
            self.findings.small_rolls.add(watched.variable)
        return Roll(expression, cast(int, watched), [])

    def _watched(self, value: int, rank: int, *ends: float) -> Watched:
        self._made += 1
        return Watched(Variable(value, rank, self.findings, self._made - 1, *ends))


def _split(fighters: Sequence[Fighter]) -> tuple[tuple[Shape, ...], list[int]]:
    shapes: tuple[Shape, ...] = ()
    numbers: list[int] = []
    for fighter in fighters:
        shapes += (fighter.shape,)
        numbers += fighter.numbers
    return shapes, numbers


def _answer(node: _Node, number: int) -> tuple[int, float, float]:
    """With the range of numbers that would give the same one."""
    if node.detail is None:
        return number, number, number
    return (True, node.detail, inf) if number >= node.detail else (False, -inf, node.detail - 1)


def _parts(node: _Node, roll: _Range) -> list[tuple[int, _Range]]:
    """Each answer that the roll can give, with the totals that give it."""
    totals, low, high = roll
    if node.detail is None:
        return [(total, _Range(totals, total, total)) for total in totals.between(low, high)]
    halves = {False: _Range(totals, low, node.detail - 1), True: _Range(totals, node.detail, high)}
    return [(meets, half) for meets, half in halves.items() if totals.chance(half.low, half.high) > 0]
