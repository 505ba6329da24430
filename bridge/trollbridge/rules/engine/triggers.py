"""Tells the rule set what has just happened to a token."""

from functools import lru_cache

from ..events import Said
from ..schema.definitions import Trigger
from ..schema.effects import RollTable
from ..schema.ruleset import RuleSet
from ..schema.tables import Table
from ..schema.vocabulary import Role
from . import conditions, effects, facts, modifiers, state
from .play import Play, Situation


def matter(play: Play, address: str) -> bool:
    """False if no moment could do anything to this token, so that none need be worked out."""
    token = play[address]
    return bool(token.conditions or token.features) or token.role in play.rules.triggered_roles


def is_awaited(play: Play, address: str, moment: str) -> bool:
    """By a rule that the token has, or by one of its conditions."""
    if any(moment in each.until for each in play[address].conditions):
        return True
    waiting = awaiting(play.rules, (moment,), play[address].role, play[address].features)
    return bool(waiting) and any(modifiers.is_had(facts.of(play, address), *each) for each in waiting)


@lru_cache(maxsize=1024)
def awaiting(
    rules: RuleSet, moments: tuple[str, ...], role: Role, features: tuple[str, ...]
) -> list[tuple[str, Trigger]]:
    """Without the granted rules that such a token cannot have."""
    granted = rules.grantable(features)
    return [
        (id, each)
        for id, each in rules.triggers
        if role in each.roles_meant and set(each.on) & set(moments) and (id in granted or not each.granted)
    ]


def fire(play: Play, situation: Situation, *moments: str) -> None:
    """Each table and feature fires once, however many of its moments have come together."""
    subject = situation.subject
    if state.is_dead(play[subject]):
        return
    for moment in moments if play[subject].conditions else ():
        conditions.end_at(play, situation, moment)
    waiting = awaiting(play.rules, moments, play[subject].role, play[subject].features)
    if not waiting:
        return
    if situation.shared is not None:  # what an ability sets off is no part of it
        situation = situation.but(shared=None, known={})
    for id, trigger in waiting:
        if state.is_dead(play[subject]) or not modifiers.applies(facts.about(play, situation), id, trigger):
            continue
        if isinstance(trigger, Table):
            play.handlers[RollTable](play, situation, RollTable.model_construct(table=id))
            continue
        with play.secretly(trigger.secret):
            if trigger.text:
                play.tell(Said(subject, f"{trigger.name}: {trigger.text}", trigger.is_house()))
            effects.apply(
                play, situation.but(depth=situation.depth + 1, house=trigger.is_house()), trigger.do
            )
