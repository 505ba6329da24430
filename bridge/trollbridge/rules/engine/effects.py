"""Carries out the effects that rule files are written in.

Effects deal damage, and damage sets off effects. That circle is cut here: this module imports no handler,
and finds each in the table that `handlers.py` gives to the play.
"""

from collections.abc import Iterable

from ..schema.effects import Effect
from . import targets
from .play import Play, Situation

MAX_DEPTH = 12  # tables, endings and blows that lead to one another; the shipped rules reach 4


def apply(play: Play, situation: Situation, effects: Iterable[Effect]) -> None:
    if situation.depth > MAX_DEPTH:
        play.remark(situation.subject, "too-deep", MAX_DEPTH)
        return
    for effect in effects:
        play.count_effect()
        if effect.who == "self":
            play.handlers[type(effect)](play, situation, effect)
        elif subject := _other(play, situation, effect.who):
            play.handlers[type(effect)](play, situation.but(subject=subject), effect)


def _other(play: Play, situation: Situation, who: str) -> str | None:
    if who != "bystander":
        return play.party(situation, who)
    near = targets.bystanders(play, situation.attacker, situation.target)
    return play.pick("bystander", "Which bystander", near) if near else None
