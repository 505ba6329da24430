"""The dice that the odds hand to the rules, and the answers that go with them."""

from ..dice import Draw, Expression, Roll, die
from ..rules import Dice, Question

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


class RepeatingDice(CarefulPlayer):
    """After `rewind`, it gives the same rolls again before any new ones."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rolls: list[Roll] = []
        self._place = 0

    def roll(self, purpose: str, expression: Expression) -> Roll:
        if self._place == len(self._rolls):
            self._rolls.append(self._dice.roll(purpose, expression))
        self._place += 1
        return self._rolls[self._place - 1]

    def rewind(self) -> None:
        self._place = 0
