"""Solves a duel by pouring chance from each position into those that follow it.

Positions are taken from the most hit points to the fewest, so where blows only ever hurt, one sweep pours
everything out. What flows back (healing, a stun that wears off) is poured again in the next sweep.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush

from .budget import Budget
from .fighters import Change, Fighter, unchanged
from .memo import Spread
from .tally import Tally
from .turns import Referee, Turn

MAX_POSITIONS = 400_000  # poured, in all sweeps together: a few seconds
_NEGLIGIBLE = 1e-21  # even that many such drops are lost in the rounding of a float
_SETTLED = 1e-12  # what may still be flowing round when the sweeps stop

Pair = tuple[Fighter, Fighter]
Lead = Callable[[Pair], float]
"""The chance that the first of the pair goes first in a round."""

# The chance that waits at a position is held by what comes next: either fighter's turn to close the round,
# or a new round.
_FIRST_CLOSES, _SECOND_CLOSES, _NEW_ROUND = range(3)
_Level = defaultdict[Pair, list[float]]
_Moves = list[tuple[float, Change, Change]]


class _Levels(dict[int, _Level]):
    """The waiting positions, by the hit points of both fighters together."""

    def __init__(self) -> None:
        self._heap: list[int] = []

    def __missing__(self, hp: int) -> _Level:
        heappush(self._heap, -hp)
        level = self[hp] = defaultdict(lambda: [0.0, 0.0, 0.0])
        return level

    def sweep(self) -> Iterator[_Level]:
        """Takes out each level once, from the top down."""
        later, reached = [], None
        while self._heap:
            hp = -heappop(self._heap)
            if reached is None or hp < reached:
                reached = hp
                yield self.pop(hp)
            else:
                later.append(-hp)
        self._heap = sorted(later)

    def waiting(self) -> dict[Pair, float]:
        return {pair: sum(chances) for level in self.values() for pair, chances in level.items()}


class Solver:
    def __init__(self, referee: Referee, runs: Budget) -> None:
        self._turns = referee.turns
        self._runs = runs
        self._positions = Budget(MAX_POSITIONS)
        self._split = cache(_split)
        self._levels = _Levels()
        self.tally = Tally()

    def pour(self, start: Pair, chance: float, lead: Lead) -> None:
        """Adds the duels that begin so to the tally. Raises OverBudget."""
        levels = self._levels = _Levels()
        levels[start[0].hp + start[1].hp][start][_NEW_ROUND] = chance
        barren: set[Pair] = set()  # poured since any duel last ended
        while True:
            poured, ended = [], False
            for level in levels.sweep():
                self._positions.spend(len(level))
                ended |= self._pour_level(level, lead)
                poured.append(level)
            barren = set() if ended else barren.union(*poured)
            waiting = levels.waiting()
            if sum(waiting.values()) < _SETTLED:
                return
            if barren.issuperset(waiting):  # it only goes round and round
                for pair, left in waiting.items():
                    self._end(pair, left)
                return

    def _pour_level(self, level: _Level, lead: Lead) -> bool:
        """True if any duel ended."""
        ended = False
        for pair, chances in level.items():
            if sum(chances) < _NEGLIGIBLE:
                continue
            if pair[0].out or pair[1].out or not self._pour_position(pair, chances, lead(pair)):
                self._end(pair, sum(chances))
                ended = True
        return ended

    def _pour_position(self, pair: Pair, chances: list[float], lead: float) -> bool:
        """False if nothing can ever change."""
        first, second = pair
        first_idles, first_moves = self._split(self._turns.spread(pair, self._runs), False)
        second_idles, second_moves = self._split(self._turns.spread((second, first), self._runs), True)
        if not (first_moves or second_moves):
            return False

        # A round in which nothing changes comes back here, which makes a geometric series.
        first_closes, second_closes, rounds = chances
        rounds += first_closes * first_idles + second_closes * second_idles
        rounds /= 1 - first_idles * second_idles
        self.tally.rounds += rounds
        first_opens, second_opens = rounds * lead, rounds * (1 - lead)
        levels = self._levels
        for chance, moves, then in (
            (first_opens, first_moves, _SECOND_CLOSES),
            (second_opens, second_moves, _FIRST_CLOSES),
            (first_closes + second_opens * second_idles, first_moves, _NEW_ROUND),
            (second_closes + first_opens * first_idles, second_moves, _NEW_ROUND),
        ):
            if chance:
                for share, change_first, change_second in moves:
                    one, other = change_first(first), change_second(second)
                    levels[one.hp + other.hp][one, other][then] += chance * share
        return True

    def _end(self, pair: Pair, chance: float) -> None:
        self.tally.endings[pair[0].shape, pair[1].shape] += chance


def _split(spread: Spread[Turn], second_acts: bool) -> tuple[float, _Moves]:
    """The chance that a turn changes nothing, and its other outcomes in the order of the pair."""
    moves = [
        (chance, target, actor) if second_acts else (chance, actor, target)
        for (actor, target), chance in spread.chances.items()
        if (actor, target) != (unchanged, unchanged)
    ]
    return spread.chances.get((unchanged, unchanged), 0.0), moves
