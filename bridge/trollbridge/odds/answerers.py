"""The two kinds of dice that the odds hand to the rules: one rolls, and one follows a given branch."""

from collections.abc import Iterator
from math import prod
from typing import cast

from ..dice import Draw, Expression, Roll, die
from ..rules import Question
from .distribution import Distribution, distribution
from .watched import Variable, Watched

Branch = tuple[tuple[float, float], ...]
"""The lowest and highest total allowed for each of a run's first rolls. Later rolls are free."""

_ROLL_RANK = 100  # a roll is pinned before any number on a token is
_GM_PICKS = ("row", "column")


class CarefulPlayer:
    def roll(self, purpose: str, expression: Expression) -> Roll:
        raise NotImplementedError

    def ask(self, question: Question) -> str:
        if question.id in _GM_PICKS:  # nobody can say which the GM will pick, so each is as likely
            place = self.roll(question.id, die(len(question.choices))).total
            return question.choices[place - 1].value
        return question.advice or question.default


class RandomDice(CarefulPlayer):
    def __init__(self, draw: Draw) -> None:
        self._draw = draw

    def roll(self, purpose: str, expression: Expression) -> Roll:
        return expression.roll(self._draw)


class BranchDice(CarefulPlayer):
    """Each roll shows the lowest total that the branch allows, as a watched number."""

    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        self._rolls: list[tuple[Distribution, Variable, float]] = []

    def roll(self, purpose: str, expression: Expression) -> Roll:
        if expression.low == expression.high:
            return Roll(expression, expression.low, [])
        place = len(self._rolls)
        low, high = self._branch[place] if place < len(self._branch) else (expression.low, expression.high)
        total = Variable(int(low), _ROLL_RANK + place, low, high)
        self._rolls.append((distribution(expression), total, high))
        return Roll(expression, cast(int, Watched(total)), [])

    def chance(self) -> float:
        """That real dice would have led to the same end as this run."""
        return prod([totals.chance(total.low, total.high) for totals, total, _ in self._rolls])

    def forks(self) -> Iterator[Branch]:
        """The parts of the branch that this run does not stand for."""
        taken: Branch = ()
        for place, (totals, total, highest) in enumerate(self._rolls):
            if totals.chance(total.high + 1, highest):
                yield (*taken, (totals.next_above(total.high), highest), *self._branch[place + 1 :])
            taken = (*taken, (total.low, total.high))
