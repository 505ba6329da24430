"""Tells the rule set what has just happened to a token."""

from dataclasses import replace

from ..events import Said
from ..schema.tables import Table
from . import conditions, effects, facts, modifiers, state, tables
from .play import Play, Situation


def matter(play: Play, address: str) -> bool:
    """False if no moment could do anything to this token, so that none need be worked out."""
    token = play[address]
    return bool(token.conditions or token.features) or token.role in play.rules.triggered_roles


def is_awaited(play: Play, address: str, moment: str) -> bool:
    """By a rule that the token has, or by one of its conditions."""
    if any(moment in each.until for each in play[address].conditions):
        return True
    return moment in play.rules.triggering_moments and any(
        moment in trigger.on and modifiers.is_had(facts.of(play, address), id, trigger)
        for id, trigger in play.rules.triggers
    )


def fire(play: Play, situation: Situation, *moments: str) -> None:
    """Each table and feature fires once, however many of its moments have come together."""
    subject = situation.subject
    if state.is_dead(play[subject]):
        return
    for moment in moments if play[subject].conditions else ():
        conditions.end_at(play, situation, moment)
    if play.rules.triggering_moments.isdisjoint(moments):
        return
    if situation.shared is not None:  # what an ability sets off is no part of it
        situation = replace(situation, shared=None, known={})
    for id, trigger in play.rules.triggers:
        if not any(moment in trigger.on for moment in moments) or state.is_dead(play[subject]):
            continue
        if not modifiers.applies(facts.about(play, situation), id, trigger):
            continue
        if isinstance(trigger, Table):
            tables.roll(play, situation, trigger)
            continue
        with play.secretly(trigger.secret):
            if trigger.text:
                play.tell(Said(subject, f"{trigger.name}: {trigger.text}", trigger.is_house()))
            effects.apply(
                play, replace(situation, depth=situation.depth + 1, house=trigger.is_house()), trigger.do
            )
