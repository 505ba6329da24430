"""Two tokens trade plain attacks until one is out."""

from bisect import bisect
from collections.abc import Mapping
from functools import cache
from typing import Unpack

from ..errors import Refusal
from ..rules import RuleSet, Token
from .budget import Budget, OverBudget
from .contest import Contest, Settings
from .fighters import Fighter
from .memo import Spread, thresholds
from .reports import FightOdds
from .solver import Lead, Pair, Solver
from .tally import MAX_ROUNDS, Ending, Tally
from .turns import Ranks, Turn

MAX_RUNS = 8_000  # of the rules, in search of exact odds: a second or two

_LEADS: Mapping[Ranks, float] = {(0, 1): 1.0, (0, 0): 0.5, (1, 0): 0.0}


def duel(rules: RuleSet, tokens: Mapping[str, Token], **settings: Unpack[Settings]) -> FightOdds:
    """Exact if that fits the budget, and otherwise sampled. Raises Refusal."""
    if len(tokens) != 2:
        raise Refusal("A duel takes two different tokens. To match one against its twin, declare it twice.")
    contest = Contest(rules, tokens, {id: id for id in tokens}, settings)
    if settings.get("samples") is None:
        try:
            return contest.report(_solve(contest))
        except OverBudget:
            pass
    return contest.report(contest.sample(_Sampler(contest).play))


def _lead_in(spread: Spread[Ranks]) -> float:
    return min(sum(chance * _LEADS[ranks] for ranks, chance in spread.chances.items()), 1.0)


def _always(lead: float) -> Lead:
    return lambda _: lead


def _solve(contest: Contest) -> Tally:
    first, second = contest.fighters
    runs, initiative, lead_in = Budget(MAX_RUNS), contest.referee.initiative, cache(_lead_in)
    solver = Solver(contest.referee, runs)
    if contest.keeps_order:
        for ranks, chance in initiative.spread(contest.fighters, runs).chances.items():
            solver.pour((first, second), chance, _always(_LEADS[ranks]))
    else:
        solver.pour((first, second), 1.0, lambda pair: lead_in(initiative.spread(pair, runs)))
    return solver.tally


class _Position:
    """Once the spread of the coming turn is known, it links to the positions that may follow."""

    __slots__ = ("closer", "following", "lead", "over", "pair", "thresholds")

    def __init__(self, pair: Pair, closer: int | None, lead: float | None) -> None:
        self.pair = pair
        self.closer = closer  # who has yet to act in this round; None at its start
        self.lead = lead  # where the first round's initiative holds throughout
        self.over = pair[0].out or pair[1].out
        self.thresholds: list[float] = []
        self.following: list[_Position] = []


class _Sampler:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._turns = contest.referee.turns
        self._initiative = contest.referee.initiative
        self._random = contest.generator.random
        self._position = cache(_Position)

    def play(self) -> tuple[Ending, int]:
        start, random = self._contest.fighters, self._random
        lead = _LEADS[self._initiative.draw(start)] if self._contest.keeps_order else None
        position = self._position(start, None, lead)
        for turns in range(2 * MAX_ROUNDS):  # noqa: B007 - read after the loop
            if position.following:
                position = position.following[bisect(position.thresholds, random())]
            elif position.over:
                break
            else:
                position = self._play_turn(position)
        return (position.pair[0].shape, position.pair[1].shape), (turns + 1) // 2

    def _play_turn(self, position: _Position) -> _Position:
        if self._link(position):
            return position.following[bisect(position.thresholds, self._random())]
        actor = position.closer
        if actor is None:
            lead = _LEADS[self._initiative.draw(position.pair)] if position.lead is None else position.lead
            actor = 0 if self._random() < lead else 1
        return self._after(position, actor, self._turns.draw(_actor_first(position.pair, actor)))

    def _link(self, position: _Position) -> bool:
        """False if the memos do not yet know all that may happen."""
        lead = position.lead if position.closer is None else 1.0 - position.closer
        if lead is None:
            if (order := self._initiative.known(position.pair)) is None:
                return False
            lead = _lead_in(order)
        chances, turns = [], []
        for actor, acts in enumerate((lead, 1 - lead)):
            if acts:
                if (spread := self._turns.known(_actor_first(position.pair, actor))) is None:
                    return False
                chances += [acts * chance for chance in spread.chances.values()]
                turns += [(actor, turn) for turn in spread.values]
        position.thresholds = thresholds(chances)
        position.following = [self._after(position, actor, turn) for actor, turn in turns]
        return True

    def _after(self, position: _Position, actor: int, turn: Turn) -> _Position:
        first, second = position.pair
        pair = turn[actor](first), turn[1 - actor](second)
        return self._position(pair, 1 - actor if position.closer is None else None, position.lead)


def _actor_first(pair: Pair, actor: int) -> tuple[Fighter, Fighter]:
    return pair[actor], pair[1 - actor]
