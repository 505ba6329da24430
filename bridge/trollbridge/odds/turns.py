"""What the GM clicks in a round, as rules for a memo: initiative, and each fighter's turn."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from ..dice import seeded_draw
from ..errors import Refusal
from ..rules import Dice, Request, RuleSet, Token, in_force, resolve
from .answerers import RandomDice
from .fighters import Change, Shape
from .memo import Memo

_ACTOR, _TARGET = "actor", "target"
_NO_PLACE = 1e6  # an initiative that no rule would give

Turn = tuple[Change, Change]
"""What becomes of the actor, and of the target."""

Ranks = tuple[int, ...]
"""For each fighter, how many of the others have a higher initiative."""


class Referee:
    def __init__(self, rules: RuleSet, generator: Random) -> None:
        self._rules = rules
        self._trial_dice = RandomDice(seeded_draw(0))
        self.turns = Memo(partial(_take_turn, rules), generator)
        self.initiative = Memo(partial(_roll_initiative, rules), generator)

    def check(self, pairs: Iterable[tuple[Token, Token]]) -> None:
        """Refuses, in the rules' own words, a token that lacks what it takes to attack or be attacked."""
        for actor, target in pairs:
            tokens = {_ACTOR: actor.but(wounds=()), _TARGET: target.but(wounds=())}
            resolve(self._rules, Request("attack", tokens, _ACTOR, (_TARGET,)), self._trial_dice)

    def keeps_order(self, token: Token) -> bool:
        """Whether a new round leaves the first round's initiative as it is."""
        tokens = {_ACTOR: token.but(initiative=_NO_PLACE, wounds=())}
        request = Request("initiative", tokens, None, (_ACTOR,), {"refresh": True})
        return not resolve(self._rules, request, self._trial_dice).after


def _take_turn(rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> Turn:
    actor, target = before
    tokens = {_ACTOR: actor, _TARGET: target}
    if not in_force.wound_with(actor, "no-action"):
        action = "stand" if any("stand" in wound.until for wound in actor.wounds) else "attack"
        with suppress(Refusal):  # wounds can leave it with no attack to make
            tokens |= resolve(rules, Request(action, tokens, _ACTOR, (_TARGET,)), dice).after
    tokens |= resolve(rules, Request("end-turn", tokens, None, (_ACTOR,)), dice).after
    return shapes[0].career.change(actor, tokens[_ACTOR]), shapes[1].career.change(target, tokens[_TARGET])


def _roll_initiative(rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> Ranks:
    tokens = {str(place): token for place, token in enumerate(before)}
    tokens |= resolve(rules, Request("initiative", tokens, None, tuple(tokens)), dice).after
    numbers = [token.initiative or 0 for token in tokens.values()]
    return tuple([sum([other > number for other in numbers]) for number in numbers])
