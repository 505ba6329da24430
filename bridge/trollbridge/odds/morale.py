"""Clicks Morale whenever the rules would offer it to the GM."""

from collections.abc import Sequence
from functools import partial

from ..rules import Dice, Request, RuleSet, Token, actions_of, resolve, with_conditions
from ..rules.actions.morale import cause_for_check
from ..rules.engine import state
from .contest import Contest
from .fighters import Fighter, Shape, Transition
from .memo import Memo
from .ties import with_sources


class Morale:
    def __init__(self, contest: Contest) -> None:
        tokens, is_played = list(contest.tokens.values()), "morale" in actions_of(contest.rules)
        self.memo = Memo(partial(_check, contest.rules), contest.generator)
        self._members: dict[str, list[int]] = {side: [] for side in contest.sides}
        self._wavering: dict[str, list[int]] = {side: [] for side in contest.sides}
        self._masters: dict[int, list[int]] = {}
        for place, (token, side) in enumerate(zip(tokens, contest.sides, strict=True)):
            self._members[side].append(place)
            self._masters[place] = [each for each, other in enumerate(tokens) if state.serves(token, other)]
            if is_played and token.role != "pc" and (token.morale is not None or self._masters[place]):
                self._wavering[side].append(place)

    def who_checks(self, fighters: Sequence[Fighter], side: str, newly_lost: int) -> list[int]:
        """The places of those whom that loss makes check, and then of their masters."""
        if not self._wavering[side]:
            return []
        lost = sum([fighters[place].end.fallen for place in self._members[side]])
        if not cause_for_check(len(self._members[side]), lost - newly_lost, lost):
            return []
        checking = [place for place in self._wavering[side] if not fighters[place].out]
        return list(dict.fromkeys(checking + [each for place in checking for each in self._masters[place]]))


def _check(
    rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice
) -> tuple[Transition, ...]:
    # A shape that is gone holds the token as it began, which would pass for a master who still stands.
    tokens = {
        str(place): with_conditions(rules, token, ["unconscious"]) if shape.gone else token
        for place, (shape, token) in enumerate(zip(shapes, before, strict=True))
    }
    checking = tuple(id for id, token in tokens.items() if token.morale is not None or token.master)
    after = resolve(rules, Request("morale", with_sources(tokens), None, checking), dice).after
    return tuple(map(Shape.change, shapes, before, map(after.get, tokens, before)))
