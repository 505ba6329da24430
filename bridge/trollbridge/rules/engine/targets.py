"""Which of a click's tokens can be reached and hurt."""

from collections.abc import Sequence

from ...errors import Refusal
from ..answers import YES
from . import state
from .play import Play


def living(play: Play) -> list[str]:
    """The targets that an action can touch. It is refused if that is none of them."""
    found = []
    for target in play.request.targets:
        if state.is_dead(play[target]):
            play.remark(target, "already-dead")
        else:
            found.append(target)
    if not found:
        names = ", ".join(play[target].name for target in play.request.targets[:5])
        raise Refusal(
            f"Already dead: {names}. Pick another target, or take the death back with Remove wound."
        )
    return found


def hurtable(play: Play) -> list[str]:
    """Checks them all before any die is rolled, so that a refusal never throws a roll away."""
    found = living(play)
    for target in found:
        if not state.has_hit_points(play[target]):
            name = play[target].name
            raise Refusal(f"{name} has no hit points: give it some on its sheet, or use Set up token.")
    return found


def bystanders(play: Play, attacker: str | None, target: str | None) -> list[str]:
    """Those beside the target who could be hit."""
    everyone = dict.fromkeys((*play.request.targets, *play.request.near))
    beside = play.read([other for other in everyone if other not in (attacker, target)])
    return [other for other in beside if state.can_be_hurt(play[other])]


def feet_between(play: Play, actor: str, target: str) -> int | None:
    """Known only from a lone actor to the click's own targets. The option `distance` is the first one's."""
    request = play.request
    if actor != request.actor or len(request.actors) > 1 or target == actor:
        return None
    given: int | None = play.options.get("distance") if (target,) == request.targets[:1] else None
    return request.distances.get(target) if given is None else given


def in_range(play: Play, targets: Sequence[str], what: str, reach: int | None, *, house: bool) -> bool:
    """If the farthest is past its reach in feet, the GM decides."""
    distance, target = max((feet_between(play, play.actor, each) or 0, each) for each in targets)
    if reach is None or distance <= reach:
        return True
    mark = " (a house default)" if house else ""
    text = f"{play[target].name} is {distance:,} ft off; {what} reaches {reach:,} ft{mark}. Allow it?"
    allowed = play.ask("range", play.actor, text, gm_only=True) == YES
    if not allowed:
        play.remark(play.actor, "held-back")
    return allowed
