"""What has become of a token, judged by the wounds that it did not start with."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple, get_args

from ..rules import ActiveCondition, Token
from ..rules.engine import state
from ..rules.schema.vocabulary import is_moment

Outcome = Literal["dead", "dying", "maimed", "unconscious", "fighting"]
OUTCOMES: Final[tuple[Outcome, ...]] = get_args(Outcome)

DAY = 86_400  # seconds
_MAIMINGS = ("lost-limb", "lost-eye", "broken-bone")


class Fate(NamedTuple):
    outcome: Outcome  # the worst that applies
    lasting_wound: bool = False  # it is alive, and has one
    maimed: bool = False  # it is alive, though it may be dying as well
    fled: bool = False  # its morale broke


def fate_of(token: Token, start: Token) -> Fate:
    def gained(kind: Callable[[ActiveCondition], bool]) -> bool:
        return sum(map(kind, token.conditions)) > sum(map(kind, start.conditions))

    if state.is_dead(token):
        return Fate("dead")
    lasting, maimed = gained(is_lasting), gained(_maims)
    if state.has(token, "dying"):
        return Fate("dying", lasting, maimed)
    if maimed:
        return Fate("maimed", lasting, maimed)
    if state.is_down(token):
        return Fate("unconscious", lasting)
    return Fate("fighting", lasting, fled=state.has(token, "routed"))


def is_lasting(wound: ActiveCondition) -> bool:
    """Neither a day's rest nor ordinary healing ends it."""
    if wound.hidden or wound.gear or wound.fatal or wound.healing is not None:
        return False
    return (wound.clock is None or wound.clock > DAY) and not any(map(is_moment, wound.until))


def _maims(wound: ActiveCondition) -> bool:
    return "severed" in wound.traits or any(map(wound.counts_as, _MAIMINGS))
