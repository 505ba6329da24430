"""Tells the rule set what has just happened to a token."""

from dataclasses import replace

from ..actions import tables
from ..events import Said
from ..schema.tables import Table
from ..schema.vocabulary import Moment
from . import conditions, effects, facts, in_force
from .play import Play, Situation


def matter(play: Play, address: str) -> bool:
    """False if no moment could do anything to this token, so that none need be worked out."""
    token = play[address]
    return bool(token.conditions) or token.role in play.rules.triggered_roles


def is_awaited(play: Play, address: str, moment: Moment) -> bool:
    """The odds are found faster for every question about hit points that is not asked."""
    return moment in play.rules.triggering_moments or any(moment in w.until for w in play[address].conditions)


def fire(play: Play, situation: Situation, *moments: Moment) -> None:
    """Each table and feature fires once, however many of its moments have come together."""
    if not matter(play, situation.subject) or in_force.is_dead(play[situation.subject]):
        return
    for moment in moments:
        conditions.end_at(play, situation, moment)
    for trigger in play.rules.triggers:
        if not any(moment in trigger.on for moment in moments):
            continue
        if in_force.is_dead(play[situation.subject]) or not facts.applies(play, situation, trigger):
            continue
        if isinstance(trigger, Table):
            tables.roll(play, situation, trigger)
            continue
        if trigger.text:
            play.tell(Said(situation.subject, f"{trigger.name}: {trigger.text}", trigger.is_house()))
        effects.apply(
            play, replace(situation, depth=situation.depth + 1, house=trigger.is_house()), trigger.do
        )
