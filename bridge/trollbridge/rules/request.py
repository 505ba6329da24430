"""What a rule is asked to do."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from .model import EMPTY
from .token import Token

NOBODY: Final = ""
"""The address of a blank token, which is the target of an action that needs none and was given none."""


class Request(NamedTuple):
    """Tokens are named by address, which means nothing to the rules."""

    action: str
    tokens: Mapping[str, Token]  # at least the actor and the targets
    actor: str | None = None
    targets: tuple[str, ...] = ()
    options: Mapping[str, object] = EMPTY
    company: tuple[str, ...] = ()  # everyone in the fight
    near: tuple[str, ...] = ()  # bystanders beside the target
    round: str | None = None  # stands for the tracker's fight and round, if a tracker is running
    now: int = 0  # real time in seconds, for the rules that count by the game night
    gm: bool = True  # whether a GM is asking
    secret: bool = False  # the players are not to learn who acts
    trusted: bool = True  # if not, a player's typed amount or magical treatment waits for the GM
    owned: tuple[str, ...] = ()  # the tokens that the player who is asking owns
    unseen: frozenset[str] = frozenset()  # the tokens that the players cannot see
    gone: frozenset[str] = frozenset()  # those that were asked for, and cannot be read
    by_weapon: bool = False  # the click names one weapon on the sheet, in place of a routine
    repeat: bool = False  # a turn's start or end that has been counted once, before the tracker was rewound
    actors: tuple[str, ...] = ()  # a mob, in place of `actor`; the rule finds the first of them there too
    distances: Mapping[str, int] = EMPTY  # in feet from the actor, for the targets that were measured


class Unread(Exception):
    """The rule needs some of the company or bystanders. Read them, and run it again on the same dice."""

    def __init__(self, addresses: Iterable[str]) -> None:
        self.addresses = tuple(addresses)
        super().__init__(self.addresses)
