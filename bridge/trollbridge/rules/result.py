"""What a rule gives back."""

from collections.abc import Mapping
from typing import NamedTuple

from .events import Event, Rolled
from .request import Request
from .token import Token


class Result(NamedTuple):
    request: Request
    events: tuple[Event, ...]  # what happened, in order
    rolls: tuple[Rolled, ...]  # every roll, in order; each is also part of an event
    before: Mapping[str, Token]  # these two hold only the tokens that changed
    after: Mapping[str, Token]
    secret: frozenset[int] = frozenset()  # the identities of the events that are for the GM alone

    def is_secret(self, event: Event) -> bool:
        return id(event) in self.secret

    @property
    def quiet(self) -> bool:
        """Nothing happened that is worth a card, though a clock may have moved."""
        return not self.events
