"""How many ways there are for dice to make each total."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb
from operator import add, mul, sub
from typing import assert_never

from ..dice import Expression, Node, Number, Pool, Product, Sum
from ..dice.expression import MAX_EXPLOSIONS
from .budget import Budget

MAX_STEPS = 3_000_000  # about a second; enough for 1000d6, or for 20d20kh10

Ways = Mapping[int, int]


class Distribution:
    """Whole numbers throughout, so that a chance is rounded only once."""

    def __init__(self, ways: Ways) -> None:
        self.totals = sorted(ways)
        self._ways_below = [0, *accumulate(ways[total] for total in self.totals)]
        # Bisecting these with a random number from 0 to 1 picks a total by its chance.
        self.thresholds = [ways / self._ways_below[-1] for ways in self._ways_below[1:-1]]
        self.mean = sum(total * count for total, count in ways.items()) / self._ways_below[-1]

    def chance(self, low: float, high: float) -> float:
        """Of a total from `low` to `high`."""
        below = self._ways_below
        return (below[bisect_right(self.totals, high)] - below[bisect_left(self.totals, low)]) / below[-1]

    def between(self, low: float, high: float) -> list[int]:
        return self.totals[bisect_left(self.totals, low) : bisect_right(self.totals, high)]


@lru_cache(maxsize=256)
def distribution(expression: Expression) -> Distribution:
    """Raises OverBudget."""
    ways = _ways(expression.dice, Budget(MAX_STEPS))
    return Distribution({total + expression.bonus: count for total, count in ways.items()})


def _ways(node: Node, budget: Budget) -> Ways:
    match node:
        case Number():
            return {node.value: 1}
        case Pool() if 0 < abs(node.keep) < node.count:
            return _kept(node, budget)
        case Pool() if node.reroll or node.explode:
            return reduce(
                lambda some, one: _combined(add, some, one, budget), [_one_die(node, budget)] * node.count
            )
        case Pool():
            return _summed(node, budget)
        case Product():
            return _combined(mul, _ways(node.left, budget), _ways(node.right, budget), budget)
        case Sum():
            ways: Ways = {0: 1}
            for sign, term in node.terms:
                ways = _combined(add if sign > 0 else sub, ways, _ways(term, budget), budget)
            return ways
        case _:
            assert_never(node)


def _combined(operation: Callable[[int, int], int], lefts: Ways, rights: Ways, budget: Budget) -> Ways:
    budget.spend(_weighted(len(lefts) * len(rights), max(lefts.values()) * max(rights.values())))
    ways: defaultdict[int, int] = defaultdict(int)
    for left, left_ways in lefts.items():
        for right, right_ways in rights.items():
            ways[operation(left, right)] += left_ways * right_ways
    return ways


def _one_die(pool: Pool, budget: Budget) -> Ways:
    """With its rerolls and explosions."""
    faces = range(1, pool.sides + 1)
    if pool.insist:
        first = dict.fromkeys(faces[pool.reroll :], 1)
    elif pool.reroll:
        first = {face: pool.reroll + pool.sides * (face > pool.reroll) for face in faces}
    else:
        first = dict.fromkeys(faces, 1)
    if not pool.explode:
        return first
    ways: Ways = dict.fromkeys(faces, 1)  # from the last die that may be added, back to the first
    for earlier in [*[ways] * (MAX_EXPLOSIONS - 1), first]:
        later = sum(ways.values())
        going_on = {face: count for face, count in earlier.items() if face >= pool.explode}
        stopping = {face: count * later for face, count in earlier.items() if face < pool.explode}
        ways = {**stopping, **_combined(add, going_on, ways, budget)}
    return ways


def _summed(pool: Pool, budget: Budget) -> Ways:
    """One more die makes each total from the `sides` totals below it: a window on the running sums."""
    budget.spend(pool.count * pool.count * pool.sides // 2)
    padding = [0] * (pool.sides - 1)
    ways = [1]
    for _ in range(pool.count):
        running = [0, *accumulate(padding + ways + padding)]
        ways = list(map(sub, running[pool.sides :], running))
    return dict(enumerate(ways, pool.count))


def _kept(pool: Pool, budget: Budget) -> Ways:
    """Takes the faces from the best to the worst, and settles how many dice show each."""
    keep = abs(pool.keep)
    die = _one_die(pool, budget)
    worse_faces = sum(die.values())
    rolls = worse_faces**pool.count
    ways: Counter[int] = Counter()
    by_placed: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(keep - 1))]
    for face, weight in sorted(die.items(), reverse=pool.keep > 0):
        worse_faces -= weight
        for placed in reversed(range(keep)):
            left, wanted = pool.count - placed, keep - placed
            budget.spend(_weighted(wanted * (len(by_placed[placed]) + 5), rolls))
            # In all the other ways for the remaining dice to fall, this face fills the places that are left.
            filling = (worse_faces + weight) ** left
            for showing in range(wanted):
                choices = comb(left, showing) * weight**showing
                filling -= choices * worse_faces ** (left - showing)
                if showing:
                    _add_to(by_placed[placed + showing], by_placed[placed], showing * face, choices)
            _add_to(ways, by_placed[placed], wanted * face, filling)
    return +ways


def _add_to(ways: Counter[int], others: Ways, shift: int, times: int) -> None:
    for total, count in others.items():
        ways[total + shift] += count * times


def _weighted(multiplications: int, largest: int) -> int:
    """Long numbers take longer to multiply."""
    return multiplications * (1 + (largest.bit_length() // 500) ** 2)
