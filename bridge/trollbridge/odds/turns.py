"""One fighter's turn against another, as the GM would click it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from ..dice import seeded_draw
from ..errors import Refusal
from ..rules import Dice, Request, RuleSet, Token, resolve
from ..rules.engine import state
from .answerers import RandomDice
from .budget import Budget
from .fighters import Fighter, Shape, Transition, unchanged
from .memo import Memo, Spread

_ACTOR, _TARGET = "actor", "target"

_Changes = tuple[Transition, Transition]  # to the actor, and to the target


class Turn:
    """A turn's spread, worked out for one target and laid out both for solving and for sampling."""

    __slots__ = ("idles", "moves", "outcomes", "thresholds")

    def __init__(self, spread: Spread[_Changes], target: Fighter) -> None:
        self.thresholds = spread.thresholds
        self.outcomes = [(change, change_target(target)) for change, change_target in spread.values]
        self.idles = 0.0  # the chance that nothing changes
        moves: defaultdict[Transition, list[tuple[float, Fighter]]] = defaultdict(list)
        for (change, struck), chance in zip(self.outcomes, spread.chances.values(), strict=True):
            if change is unchanged and struck is target:
                self.idles += chance
            else:
                moves[change].append((chance, struck))
        self.moves = list(moves.items())  # all else, by what becomes of the actor


class Turns:
    def __init__(self, rules: RuleSet, generator: Random) -> None:
        self._random = generator.random
        self._memo = Memo(partial(_take_turn, rules), generator)
        # By the actor's shape alone, wherever the rules did not look at its numbers.
        self._known: dict[tuple[Shape | Fighter, Fighter], Turn] = {}

    def turn(self, actor: Fighter, target: Fighter, runs: Budget) -> Turn:
        """Raises OverBudget."""
        known = self._known.get((actor.shape, target)) or self._known.get((actor, target))
        return known or self._learn(actor, target, self._memo.spread((actor, target), runs))

    def draw(self, actor: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
        """The two of them after a turn played at random."""
        turn = self._known.get((actor.shape, target)) or self._known.get((actor, target))
        if turn is None:
            spread = self._memo.spread_if_common((actor, target))
            if spread is None:
                change, change_target = self._memo.run_at_random((actor, target))
                return change(actor), change_target(target)
            turn = self._learn(actor, target, spread)
        change, struck = turn.outcomes[bisect(turn.thresholds, self._random())]
        return actor if change is unchanged else change(actor), struck

    def _learn(self, actor: Fighter, target: Fighter, spread: Spread[_Changes]) -> Turn:
        reads_actor = any(limit.fighter == 0 for limit in spread.limits)
        turn = self._known[actor if reads_actor else actor.shape, target] = Turn(spread, target)
        return turn


def check_attack(rules: RuleSet, actor: Token, target: Token) -> None:
    """Refuses, in the rules' own words, a token that lacks what it takes to attack or be attacked."""
    tokens = {_ACTOR: actor.but(conditions=()), _TARGET: target.but(conditions=())}
    resolve(rules, Request("attack", tokens, _ACTOR, (_TARGET,)), RandomDice(seeded_draw(0)))


def _take_turn(rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> _Changes:
    actor, target = before
    tokens = {_ACTOR: actor, _TARGET: target}
    if not state.condition_with(actor, "no-action"):
        action = "stand" if any("stand" in wound.until for wound in actor.conditions) else "attack"
        with suppress(Refusal):  # wounds can leave it with no attack to make
            tokens |= resolve(rules, Request(action, tokens, _ACTOR, (_TARGET,)), dice).after
    tokens |= resolve(rules, Request("end-turn", tokens, None, (_ACTOR,)), dice).after
    return shapes[0].change(actor, tokens[_ACTOR]), shapes[1].change(target, tokens[_TARGET])
