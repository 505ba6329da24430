"""Who goes first, as the rules' own initiative action has it."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from ..dice import seeded_draw
from ..rules import Dice, Request, RuleSet, Token, resolve
from .answerers import RandomDice
from .budget import Budget
from .fighters import Fighter, Shape
from .memo import Memo, Spread

_NO_PLACE = 1e6  # an initiative that no rule would give

Ranks = tuple[int, ...]
"""For each fighter, how many of the others have a higher initiative."""

_LEADS: Mapping[Ranks, float] = {(0, 1): 1.0, (0, 0): 0.5, (1, 0): 0.0}


class Initiative:
    """A lead is the chance that the first of two fighters goes first in a round. Ties are tossed for."""

    def __init__(self, rules: RuleSet, anyone: Token, generator: Random) -> None:
        self.is_kept = _is_kept(rules, anyone)
        self._memo = Memo(partial(_roll, rules), generator)
        self._leads: dict[tuple[Shape, Shape], float] = {}

    def draw(self, fighters: Sequence[Fighter]) -> Ranks:
        return self._memo.draw(fighters)

    def leads(self, first: Fighter, second: Fighter, runs: Budget) -> dict[float, float]:
        """The chance of each lead that a roll of initiative can give. Raises OverBudget."""
        spread = self._memo.spread((first, second), runs)
        return {_LEADS[ranks]: chance for ranks, chance in spread.chances.items()}

    def lead(self, first: Fighter, second: Fighter, runs: Budget) -> float:
        """Before initiative is rolled. Raises OverBudget."""
        known = self._leads.get((first.shape, second.shape))
        return (
            self._learn(first, second, self._memo.spread((first, second), runs)) if known is None else known
        )

    def draw_lead(self, first: Fighter, second: Fighter) -> float:
        """For an order that is not kept, so that the lead before the roll serves as well as one after it."""
        known = self._leads.get((first.shape, second.shape))
        if known is not None:
            return known
        if not self.is_kept and (spread := self._memo.spread_if_common((first, second))):
            return self._learn(first, second, spread)
        return _LEADS[self.draw((first, second))]

    def _learn(self, first: Fighter, second: Fighter, spread: Spread[Ranks]) -> float:
        lead = sum(chance * _LEADS[ranks] for ranks, chance in spread.chances.items())
        if not spread.limits:
            self._leads[first.shape, second.shape] = lead
        return lead


def _roll(rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> Ranks:
    tokens = {str(place): token for place, token in enumerate(before)}
    tokens |= resolve(rules, Request("initiative", tokens, None, tuple(tokens)), dice).after
    numbers = [token.initiative or 0 for token in tokens.values()]
    return tuple([sum([other > number for other in numbers]) for number in numbers])


def _is_kept(rules: RuleSet, anyone: Token) -> bool:
    """Whether a new round leaves the first round's initiative as it is."""
    tokens = {"anyone": anyone.but(initiative=_NO_PLACE, conditions=())}
    request = Request("initiative", tokens, None, tuple(tokens), {"refresh": True})
    return not resolve(rules, request, RandomDice(seeded_draw(0))).after
