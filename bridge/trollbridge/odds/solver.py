"""Solves a duel by pouring chance from each position into those that follow it.

Positions are taken from the most hit points to the fewest, so where blows only ever hurt, one sweep pours
everything out. What flows back (healing, a stun that wears off) is poured again in the next sweep.
"""

from collections import defaultdict

from .budget import Budget
from .contest import Contest
from .exchanges import Exchange, Outcomes
from .fighters import Fighter, unchanged
from .tally import Tally

MAX_RUNS = 6_000  # of the rules: a second or two
MAX_STEPS = 4_000_000  # about the same; looking at a position is one step
_STEPS_TO_POUR = 10

# Less chance than this is dropped. The first sweep's floor keeps the digits of very long odds.
_FIRST_FLOOR = 1e-21
_LATER_FLOOR = 1e-14

_Waiting = defaultdict[Fighter, defaultdict[Fighter, float]]
"""The chance that has yet to be poured, by the first fighter and the second."""

_Place = tuple[int, Fighter, Fighter]


def solve(contest: Contest, turns: Exchange) -> Tally:
    """Raises OverBudget."""
    solver = _Solver(contest, turns)
    if contest.initiative.is_kept:
        for lead, chance in contest.initiative.leads(*solver.start).items():
            solver.pour_out(chance, lead)
    else:
        solver.pour_out(1.0, None)
    return solver.tally


def _nothing_waiting() -> _Waiting:
    return defaultdict(lambda: defaultdict(float))


class _Solver:
    def __init__(self, contest: Contest, turns: Exchange) -> None:
        self.start = contest.fighters[0], contest.fighters[1]
        self.runs = Budget(MAX_RUNS)
        self.tally = Tally(contest.sides)
        self._steps = Budget(MAX_STEPS)
        self._turn = turns.outcomes
        self._lead = contest.initiative.lead
        self._kept_lead: float | None = None
        self._ended = False
        # Chance waits for a new round, or for the fighter whose turn will close this one.
        self._new_round = _nothing_waiting()
        self._first_closes = _nothing_waiting()
        self._second_closes = _nothing_waiting()
        self._stages = self._new_round, self._first_closes, self._second_closes

    def pour_out(self, chance: float, kept_lead: float | None) -> None:
        """Adds to the tally the duels that begin with this chance."""
        first, second = self.start
        self._new_round[first][second] = chance
        self._kept_lead = kept_lead
        self._sweep(_FIRST_FLOOR)
        barren: set[_Place] = set()  # where chance has waited since any duel last ended
        while not barren.issuperset(places := self._places()):
            self._ended = False
            self._sweep(_LATER_FLOOR)
            barren = set() if self._ended else barren.union(places)
        for stage, first, second in places:  # what is left only goes round and round
            self._end(first, second, self._stages[stage][first].pop(second))

    def _places(self) -> list[_Place]:
        stages = enumerate(self._stages)
        return [(stage, first, second) for stage, rows in stages for first in rows for second in rows[first]]

    def _sweep(self, floor: float) -> None:
        """The careers' lists grow as it goes, and it takes in whoever joins them further down."""
        firsts, seconds = (fighter.shape.career.by_hp for fighter in self.start)
        for first in firsts:
            new_round, first_closes, second_closes = (rows[first] for rows in self._stages)
            if not (new_round or first_closes or second_closes):
                continue
            for second in seconds:
                chances = new_round.pop(second, 0), first_closes.pop(second, 0), second_closes.pop(second, 0)
                if chances[0] + chances[1] + chances[2] > floor:
                    self._steps.spend(_STEPS_TO_POUR)
                    self._pour(first, second, *chances)
            self._steps.spend(len(seconds))

    def _pour(
        self, first: Fighter, second: Fighter, rounds: float, first_closes: float, second_closes: float
    ) -> None:
        if first.out or second.out:
            return self._end(first, second, rounds + first_closes + second_closes)
        firsts, seconds = self._turn(first, second, self.runs), self._turn(second, first, self.runs)
        if not (firsts.moves or seconds.moves):
            return self._end(first, second, rounds + first_closes + second_closes)

        # A round in which nothing changes comes back here, which makes a geometric series.
        rounds += first_closes * firsts.idles + second_closes * seconds.idles
        rounds /= 1 - firsts.idles * seconds.idles
        self.tally.rounds += rounds
        lead = self._lead(first, second) if self._kept_lead is None else self._kept_lead
        if first_opens := rounds * lead:
            _first_acts(first, firsts, first_opens, self._second_closes)
        if second_opens := rounds * (1 - lead):
            _second_acts(second, seconds, second_opens, self._first_closes)
        if first_closes := first_closes + second_opens * seconds.idles:
            _first_acts(first, firsts, first_closes, self._new_round)
        if second_closes := second_closes + first_opens * firsts.idles:
            _second_acts(second, seconds, second_closes, self._new_round)
        return None

    def _end(self, first: Fighter, second: Fighter, chance: float) -> None:
        self.tally.endings[first.end, second.end] += chance
        self._ended = True


def _first_acts(first: Fighter, turn: Outcomes, chance: float, waiting: _Waiting) -> None:
    for change, seconds in turn.moves:
        row = waiting[first if change is unchanged else change(first)]
        for share, second in seconds:
            row[second] += chance * share


def _second_acts(second: Fighter, turn: Outcomes, chance: float, waiting: _Waiting) -> None:
    for change, firsts in turn.moves:
        changed = second if change is unchanged else change(second)
        for share, first in firsts:
            waiting[first][changed] += chance * share
