"""The practice table's order of play, and the steps that led to it."""

from collections.abc import Mapping
from typing import NamedTuple

from ...rules import Token
from ...rules.engine import state


class Tracker(NamedTuple):
    fight: int = 1
    round: int = 1
    had_turn: frozenset[str] = frozenset()
    is_ended: bool = False

    def whose_turn(self, tokens: Mapping[str, Token]) -> str:
        waiting = [
            address
            for address, token in tokens.items()
            if not (self.is_ended or address in self.had_turn or token.follows or state.is_dead(token))
        ]
        return max(waiting, key=lambda address: tokens[address].initiative or 0, default="")


class Step(NamedTuple):
    """A click, or Next turn."""

    id: str  # blank for Next turn, which is no click
    before: Tracker
    is_automatic: bool = False  # the tracker's own, which follows from the step before
