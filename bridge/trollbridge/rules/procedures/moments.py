"""Tells the rule set what has just happened to a token."""

from dataclasses import replace

from .. import in_force
from ..events import Said
from ..play import Play, Scene
from ..schema.tables import Table
from ..schema.vocabulary import Moment
from . import effects, facts, tables, wounding


def matter(play: Play, address: str) -> bool:
    """False if no moment could do anything to this token, so that none need be worked out."""
    token = play[address]
    return bool(token.wounds) or token.role in play.rules.triggered_roles


def is_awaited(play: Play, address: str, moment: Moment) -> bool:
    """The odds are found faster for every question about hit points that is not asked."""
    return moment in play.rules.triggering_moments or any(moment in w.until for w in play[address].wounds)


def fire(play: Play, scene: Scene, *moments: Moment) -> None:
    """Each table and feature fires once, however many of its moments have come together."""
    if not matter(play, scene.subject) or in_force.is_dead(play[scene.subject]):
        return
    for moment in moments:
        wounding.end_at(play, scene, moment)
    for trigger in play.rules.triggers:
        if not any(moment in trigger.on for moment in moments):
            continue
        if in_force.is_dead(play[scene.subject]) or not facts.applies(play, scene, trigger):
            continue
        if isinstance(trigger, Table):
            tables.roll(play, scene, trigger)
            continue
        if trigger.text:
            play.tell(Said(scene.subject, f"{trigger.name}: {trigger.text}", trigger.is_house()))
        effects.apply(play, replace(scene, depth=scene.depth + 1, house=trigger.is_house()), trigger.do)
