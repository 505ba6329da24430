"""A rule played by one fighter on another, laid out both for solving and for sampling."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from ..rules import Dice, Token
from .budget import Budget, OverBudget
from .fighters import OWN_NUMBERS, Fighter, Shape, Transition, unchanged
from .memo import Memo, Spread

Changes = tuple[Transition, Transition, "Exchange | None"]
"""To the actor, and to the target; and what is still to be played between them."""

_COMMON = 32  # times that a sampler meets a pair before it tries to list all that can become of them
_MEETINGS_PER_RUN = 16  # of the rules, which that listing may then take


class Outcomes:
    """A spread, worked out for one target."""

    __slots__ = ("each", "idles", "moves", "thresholds")

    def __init__(self, spread: Spread[Changes], target: Fighter) -> None:
        self.thresholds = spread.thresholds
        self.each = [(change, change_target(target), more) for change, change_target, more in spread.values]
        self.idles = 0.0  # the chance that nothing changes
        moves: defaultdict[Transition, list[tuple[float, Fighter]]] = defaultdict(list)
        for (change, struck, _), chance in zip(self.each, spread.chances.values(), strict=True):
            if change is unchanged and struck is target:
                self.idles += chance
            else:
                moves[change].append((chance, struck))
        self.moves = list(moves.items())  # all else, by what becomes of the actor


class Exchange:
    def __init__(
        self, rule: Callable[[Sequence[Shape], Sequence[Token], Dice], Changes], generator: Random
    ) -> None:
        self._random = generator.random
        self._memo = Memo(rule, generator)
        # By the actor's build alone, wherever the rules did not look at its hit points.
        self._known: dict[tuple[object, Fighter], Outcomes] = {}
        self._meetings: defaultdict[tuple[object, Fighter], int] = defaultdict(int)

    def outcomes(self, actor: Fighter, target: Fighter, runs: Budget) -> Outcomes:
        """Raises OverBudget."""
        known = self._known.get((actor.build, target)) or self._known.get((actor, target))
        if known is None:
            spread = self._memo.spread((actor, target), runs)
            reads_actor = min(spread.limits, default=len(OWN_NUMBERS)) < len(OWN_NUMBERS)
            known = self._known[actor if reads_actor else actor.build, target] = Outcomes(spread, target)
        return known

    def draw(self, actor: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
        """The two of them after it has been played at random."""
        known = self._known.get((actor.build, target)) or self._known.get((actor, target))
        if known:
            change, target, more = known.each[bisect(known.thresholds, self._random())]
        else:
            change, change_target, more = self._memo.draw((actor, target))
            met = self._meetings[actor.build, target] = self._meetings[actor.build, target] + 1
            if met >= _COMMON and met.bit_count() == 1:  # each try waits twice as long as the last
                with suppress(OverBudget):
                    self.outcomes(actor, target, Budget(met // _MEETINGS_PER_RUN))
                    del self._meetings[actor.build, target]
            target = change_target(target)
        if change is not unchanged:
            actor = change(actor)
        return (actor, target) if more is None else more.draw(actor, target)
