"""Immunity, resistance and vulnerability, in that order. Two resistances count as one."""

from ..damage_types import covers, types_in
from ..events import Resisted
from ..play import Play, Scene
from . import facts


def let_through(play: Play, scene: Scene, damage_type: str | None, amount: int) -> int:
    """What is left of one part of a blow."""
    address, token = scene.subject, play[scene.subject]
    resists_mundane = not scene.magical and facts.has_trait(play, address, "resists-mundane")
    guards = (token.immune, token.resistant, token.vulnerable)
    if not (resists_mundane or any(guards)):
        return amount
    qualities = (scene.metal, "magical") if scene.magical else (scene.metal,)
    if damage_type is None and play.rules.damage_types and any(map(types_in, guards)):
        play.remark(address, "no-damage-type")
    if covers(token.immune, damage_type, qualities):
        play.tell(Resisted(address, "immune", damage_type, 0))
        return 0
    if resists_mundane or covers(token.resistant, damage_type, qualities):
        amount //= 2
        play.tell(Resisted(address, "resistant", damage_type, amount))
    if covers(token.vulnerable, damage_type, qualities):
        amount *= 2
        play.tell(Resisted(address, "vulnerable", damage_type, amount))
    return amount
