"""A token as rule files see it, and the tests and amounts that they read from it. Nothing is rolled here."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from ...dice import Expression, flat, parse
from ..events import Bonus
from ..schema.amounts import Formula, at_step, is_name, read_test
from ..schema.modifiers import Modifier
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import SCORES
from ..token import Token
from . import state
from .play import Situation

Found = TypeVar("Found")
Rollable = tuple[Expression, list[Bonus]]

_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "at least": operator.ge,
    "at most": operator.le,
    "over": operator.gt,
    "under": operator.lt,
    "is": operator.eq,
}


class InForce(NamedTuple):
    """A modifier that counts for a token."""

    name: str
    modifier: Modifier
    times: int = 1  # how many of it there are
    house: bool = False


class View(ABC):
    """Facts rest on modifiers, whose tests read facts. `facts.py` supplies the half that is missing here."""

    __slots__ = ("_unfinished", "rules", "situation", "token")

    rules: RuleSet
    token: Token
    situation: Situation
    _unfinished: list[tuple[int, str]]

    @abstractmethod
    def fact(self, name: str) -> int:
        """0 for a name that means nothing."""

    def unless_circular(self, what: str, work: Callable[[], Found], otherwise: Found) -> Found:
        """A modifier to STR that tests STR is given STR without that modifier."""
        mark = (id(self.token), what)
        if mark in self._unfinished:
            return otherwise
        self._unfinished.append(mark)
        found = work()
        self._unfinished.pop()
        return found

    def holds(self, tests: Iterable[str]) -> bool:
        return all(map(self._passes, tests))

    def _passes(self, test: str) -> bool:
        for fact, relation, other, percent, wanted in read_test(test):
            than = other * 100 if isinstance(other, int) else self.fact(other) * percent
            if _RELATIONS[relation](self.fact(fact) * 100, than) == wanted:
                return True
        return False

    def fixed(self, amount: int | Formula) -> int:
        """What it comes to with no roll. Dice make it 0."""
        return amount if isinstance(amount, int) else self.unrolled(amount) or 0

    def unrolled(self, formula: Formula) -> int | None:
        """None if it has dice."""
        if formula.is_plain and formula.at_least is None and (plain := parse(formula.roll)).is_flat:
            return plain.low
        dice, bonuses = self.rollable(formula)
        total = dice.low + sum([bonus.value for bonus in bonuses])
        return self.bounded(formula, total) if dice.is_flat else None

    def bounded(self, formula: Formula, total: int) -> int:
        """Within its limits, and those of a rolled amount that it merely stands for."""
        inner = self._case(formula) or self.rules.amounts.get(formula.roll)
        if inner and not (formula.per or formula.plus or formula.steps or self.rollable(inner)[0].is_flat):
            total = self.unless_circular(f"limits of {id(inner)}", lambda: self.bounded(inner, total), total)
        if formula.percent != 100:
            total = (math.ceil if formula.round == "up" else math.floor)(
                round(total * formula.percent / 100, 6)
            )
        if formula.at_most is not None:
            total = min(total, self.fixed(formula.at_most))
        return total if formula.at_least is None else max(total, self.fixed(formula.at_least))

    def rollable(self, formula: Formula) -> Rollable:
        """Its dice and what is added to them, before `bounded`."""
        case = self._case(formula)
        if formula.steps:
            dice, bonuses = self._named(at_step(formula.steps, self.fact(formula.per or "level")))
        else:
            dice, bonuses = self._within(case) if case else self._named(formula.roll)
        if formula.per is not None and not formula.steps:
            whole, part = divmod(self.fact(formula.per), formula.every)
            times = max(whole + (part > 0 and formula.round == "up"), formula.at_least_once)
            dice, bonuses = (
                dice.times(times),
                [bonus._replace(value=bonus.value * times) for bonus in bonuses],
            )
        for fact, factor in formula.plus.items():
            name = fact.upper() if fact in SCORES else fact.replace("-", " ")
            bonuses.append(Bonus(name, self.fact(fact) * self.fixed(factor)))
        return dice, bonuses

    def _case(self, formula: Formula) -> Formula | None:
        return next((amount for test, amount in formula.cases.items() if self.holds([test])), None)

    def _named(self, roll: str) -> Rollable:
        if not is_name(roll):
            return parse(roll), []
        if isinstance(given := self.situation.known.get(roll), Expression):
            return given, []
        if roll == "hit-die":
            own_class = state.class_of(self.rules, self.token)
            return parse(own_class.hit_die if own_class else self.rules.house.monster_hit_die), []
        if roll in self.rules.amounts and given is None:
            nothing: Rollable = flat(0), []
            return self.unless_circular(roll, lambda: self._within(self.rules.amounts[roll]), nothing)
        return flat(self.fact(roll)), []

    def _within(self, formula: Formula) -> Rollable:
        """One amount as a part of another."""
        dice, bonuses = self.rollable(formula)
        return (flat(self.fixed(formula)), []) if dice.is_flat else (dice, bonuses)
