"""The way by which a scenario's steps reach the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ..rules import Token


class Move(NamedTuple):
    """One click by the GM. Tokens go by their ids in the scenario; all of them are the company."""

    action: str  # "undo" too
    actor: str | None
    targets: tuple[str, ...]
    options: Mapping[str, object]
    dice: Mapping[str, Sequence[int]]  # typed-in faces, by purpose
    near: tuple[str, ...] = ()
    actors: tuple[str, ...] = ()  # a mob


class Played(NamedTuple):
    lines: Sequence[str]  # the GM's card as plain text, title first
    rolled: Mapping[str, Sequence[int]]  # every face rolled, by purpose, in order


Answerer = Callable[[str, str], str]
"""Given a question's id and its default, gives the answer."""


class Route(Protocol):
    def play(self, move: Move, answer: Answerer) -> Played:
        """Raises Refusal if the rules or the bridge refuse the move."""

    def tokens(self, *ids: str) -> Mapping[str, Token]:
        """These tokens, or else all, as they now stand, read back from wherever this route keeps them."""
