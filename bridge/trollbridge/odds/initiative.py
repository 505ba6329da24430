"""Who goes first, as the rules' own initiative action has it. Each fighter's is learnt by itself."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise, product
from math import inf
from random import Random
from typing import NamedTuple

from ..dice import seeded_draw
from ..rules import Dice, Request, RuleSet, Token, resolve
from ..rules.actions.initiative import tie_break
from ..rules.engine import bands
from ..rules.engine.facts import Facts
from ..rules.engine.handlers import HANDLERS
from ..rules.engine.play import Play
from .answerers import RandomDice
from .budget import Budget
from .fighters import OWN_NUMBERS, Fighter, Shape
from .memo import Memo
from .ties import with_sources

_NO_PLACE = 1e6  # an initiative that no rule would give


class _Pace(NamedTuple):
    """A fighter's initiatives from the lowest up, in hundredths, and the thresholds that pick one."""

    values: list[int]
    thresholds: list[float]


class Initiative:
    """A lead is the chance that the first of two fighters goes first in a round. Ties are tossed for."""

    def __init__(
        self, rules: RuleSet, tokens: Mapping[str, Token], sides: Sequence[str], generator: Random
    ) -> None:
        self.is_kept = _is_kept(rules, next(iter(tokens.values())))
        self._random = generator.random
        self._memo = Memo(partial(_roll, rules), generator)
        self._dice = (
            sides if rules.rulings.initiative == "sides" or len(sides) == 2 else _leaders(rules, tokens)
        )
        self._paces: dict[object, _Pace] = {}  # by build, wherever the rules did not look at hit points
        self._leads: dict[tuple[object, object], float] = {}

    def draw(self, fighters: Sequence[Fighter], places: Sequence[int]) -> list[tuple[int, int]]:
        """The initiative of the fighter in each of those places, with the place."""
        drawn, paces = [], self._paces
        luck: defaultdict[str, float] = defaultdict(self._random)  # the same for all who share a die
        for place in places:
            values, thresholds = paces.get(fighters[place].build) or self._pace(fighters[place])
            drawn.append((values[bisect(thresholds, luck[self._dice[place]]) if thresholds else 0], place))
        return drawn

    def leads(self, first: Fighter, second: Fighter) -> dict[float, float]:
        """The chance of each lead that a roll of initiative can give."""
        leads: defaultdict[float, float] = defaultdict(float)
        for (own, chance), (other, other_chance) in product(*map(self._chances, (first, second))):
            leads[0.5 if own == other else float(own > other)] += chance * other_chance
        return leads

    def lead(self, first: Fighter, second: Fighter) -> float:
        """Before initiative is rolled."""
        lead = self._leads.get((first.build, second.build))
        if lead is None:
            lead = sum(lead * chance for lead, chance in self.leads(first, second).items())
            if first.build in self._paces and second.build in self._paces:
                self._leads[first.build, second.build] = lead
        return lead

    def _chances(self, fighter: Fighter) -> list[tuple[int, float]]:
        values, thresholds = self._pace(fighter)
        return list(zip(values, [high - low for low, high in pairwise([0, *thresholds, 1])], strict=True))

    def _pace(self, fighter: Fighter) -> _Pace:
        spread = self._memo.spread([fighter], Budget(inf))
        values = sorted(spread.values)
        pace = _Pace(values, list(accumulate(spread.chances[value] for value in values))[:-1])
        if min(spread.limits, default=inf) >= len(OWN_NUMBERS):
            self._paces[fighter.build] = pace
        return pace


def _roll(rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> int:
    [token] = before
    after = resolve(rules, Request("initiative", with_sources({"it": token}), None, ("it",)), dice).after.get(
        "it", token
    )
    return round(100 * (after.initiative or 0)) + int(tie_break(Facts(rules, token)))


def _leaders(rules: RuleSet, tokens: Mapping[str, Token]) -> list[str]:
    """For each token, the one whose place on the tracker it shares."""
    play = Play(rules, Request("initiative", tokens), {}, RandomDice(seeded_draw(0)), HANDLERS)
    leaders = {id: leader for leader, followers in bands.formed(play, tokens).items() for id in followers}
    return [leaders.get(id, id) for id in tokens]


def _is_kept(rules: RuleSet, anyone: Token) -> bool:
    """Whether a new round leaves the first round's initiative as it is."""
    tokens = {"anyone": anyone.but(initiative=_NO_PLACE, conditions=())}
    request = Request("initiative", tokens, None, tuple(tokens), {"refresh": True})
    return not resolve(rules, request, RandomDice(seeded_draw(0))).after
