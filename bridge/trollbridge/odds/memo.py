"""Every way in which a rule can come out, found by running it and remembered by what it read."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from math import inf
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from ..dice import seeded_draw
from ..rules import Dice, Token
from .answerers import Branch, BranchDice, RandomDice
from .budget import Budget, OverBudget
from .fighters import Fighter, Shape
from .watched import Variable, Watched

Value = TypeVar("Value", bound=Hashable)

MAX_BRANCHES = 5_000  # of one rule on one set of tokens; an attack that ends on a table has a few hundred
_WORTH_LISTING = 16  # times that a sampler meets the same shapes before it spends as much on their spread


class Limit(NamedTuple):
    """The range of one of the fighters' numbers within which something holds."""

    fighter: int
    number: int
    low: float
    high: float


class _Run(NamedTuple, Generic[Value]):
    limits: list[Limit]
    value: Value
    chance: float
    forks: list[Branch]


class Spread(Generic[Value]):
    """The chance of each value, for all fighters of the same shapes whose numbers are within the limits."""

    def __init__(self, runs: Sequence[_Run[Value]]) -> None:
        self.limits = _narrowest(limit for run in runs for limit in run.limits)
        self.chances: defaultdict[Value, float] = defaultdict(float)
        for run in runs:
            self.chances[run.value] += run.chance
        self.values = list(self.chances)
        # Bisecting these with a random number from 0 to 1 picks a value by its chance.
        self.thresholds = list(accumulate(self.chances.values()))[:-1]


class Memo(Generic[Value]):
    """`rule` is given the shapes, their tokens and dice. What it returns must hold no watched number."""

    def __init__(
        self, rule: Callable[[Sequence[Shape], Sequence[Token], Dice], Value], generator: Random
    ) -> None:
        self._rule = rule
        self._random = generator.random
        self._dice = RandomDice(seeded_draw(generator.getrandbits(64)))
        self._spreads: dict[tuple[Shape, ...], list[Spread[Value]]] = {}
        self._runs: defaultdict[tuple[tuple[Shape, ...], Branch], list[_Run[Value]]] = defaultdict(list)
        self._credit: defaultdict[tuple[Shape, ...], Budget] = defaultdict(lambda: Budget(0))

    def spread(self, fighters: Sequence[Fighter], runs: Budget) -> Spread[Value]:
        """Raises OverBudget. The runs made by then are kept for the next try."""
        return self._known(fighters) or self._list(fighters, runs)

    def draw(self, fighters: Sequence[Fighter]) -> Value:
        if spread := self.spread_if_common(fighters):
            return spread.values[bisect(spread.thresholds, self._random())]
        return self.run_at_random(fighters)

    def spread_if_common(self, fighters: Sequence[Fighter]) -> Spread[Value] | None:
        """For a sampler: each time that it meets these shapes pays for one run towards their spread."""
        if known := self._known(fighters):
            return known
        credit = self._credit[_shapes(fighters)]
        credit.left += 1
        if credit.left < _WORTH_LISTING:
            return None
        try:
            return self._list(fighters, credit)
        except OverBudget:
            if credit.left:  # it was not the credit that ran out, so trying again is no use
                credit.left = -inf
            return None

    def run_at_random(self, fighters: Sequence[Fighter]) -> Value:
        tokens = [fighter.shape.token_with(fighter.numbers) for fighter in fighters]
        return self._rule(_shapes(fighters), tokens, self._dice)

    def _known(self, fighters: Sequence[Fighter]) -> Spread[Value] | None:
        return _first_that_holds(self._spreads.get(_shapes(fighters), ()), fighters)

    def _list(self, fighters: Sequence[Fighter], budget: Budget) -> Spread[Value]:
        shapes = _shapes(fighters)
        runs: list[_Run[Value]] = []
        branches: list[Branch] = [()]
        while branches:
            if len(runs) > MAX_BRANCHES:
                raise OverBudget
            branch = branches.pop()
            earlier = self._runs[shapes, branch]
            run = _first_that_holds(earlier, fighters)
            if run is None:
                budget.spend()
                run = self._run(fighters, branch)
                earlier.append(run)
            runs.append(run)
            branches += run.forks
        spread = Spread(runs)
        self._spreads.setdefault(shapes, []).append(spread)
        return spread

    def _run(self, fighters: Sequence[Fighter], branch: Branch) -> _Run[Value]:
        variables = [[Variable(n, rank) for rank, n in enumerate(fighter.numbers)] for fighter in fighters]
        tokens = [
            fighter.shape.token_with([Watched(variable) for variable in own])
            for fighter, own in zip(fighters, variables, strict=True)
        ]
        dice = BranchDice(branch)
        value = self._rule(_shapes(fighters), tokens, dice)
        limits = [
            Limit(fighter, number, variable.low, variable.high)
            for fighter, own in enumerate(variables)
            for number, variable in enumerate(own)
            if variable.low > -inf or variable.high < inf
        ]
        return _Run(limits, value, dice.chance(), list(dice.forks()))


def _shapes(fighters: Sequence[Fighter]) -> tuple[Shape, ...]:
    return tuple([fighter.shape for fighter in fighters])


Limited = TypeVar("Limited", bound="_Run[Any] | Spread[Any]")


def _first_that_holds(candidates: Iterable[Limited], fighters: Sequence[Fighter]) -> Limited | None:
    for candidate in candidates:
        for fighter, number, low, high in candidate.limits:
            if not low <= fighters[fighter].numbers[number] <= high:
                break
        else:
            return candidate
    return None


def _narrowest(limits: Iterable[Limit]) -> list[Limit]:
    ranges: dict[tuple[int, int], tuple[float, float]] = {}
    for fighter, number, low, high in limits:
        old_low, old_high = ranges.get((fighter, number), (low, high))
        ranges[fighter, number] = max(low, old_low), min(high, old_high)
    return [Limit(*place, *ends) for place, ends in ranges.items()]
