"""What one token can do in a single click, for the buttons that a VTT puts on it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from .actions.abilities import whom_of
from .engine import modifiers, numbers, spells, state
from .engine.facts import Facts
from .model import EMPTY, FrozenMap
from .names import name_in
from .resolving import actions_of
from .routines import label_of
from .schema.definitions import Ability
from .schema.ruleset import RuleSet
from .token import Token


class Shortcut(NamedTuple):
    label: str
    action: str
    options: Mapping[str, object] = EMPTY
    whom: Literal["", "foe", "friend", "self"] = ""  # where that is known better than for its action


def shortcuts_of(rules: RuleSet, token: Token) -> list[Shortcut]:
    """Each routine, weapon, ability and spell that it has, the usual attack first. No two share a label."""
    actions, view = actions_of(rules), Facts(rules, token)
    found = {}
    for each in (*_attacks(rules, token), *_abilities(view), *_spells(view)):
        if each.action in actions and each.label not in found:
            found[each.label] = each
    return list(found.values())


def _attacks(rules: RuleSet, token: Token) -> Iterator[Shortcut]:
    """A routine goes by its label, so that a button outlives a change in their order."""
    for routine in token.attacks:
        label = label_of(routine)
        yield Shortcut(label[:1].upper() + label[1:], "attack", FrozenMap(routine=label[:200]))
    if not token.attacks and token.damage and not state.is_held(token.weapon):
        yield Shortcut((token.natural_attack or "attack").capitalize(), "attack")
    stowed = [key.removeprefix("weapon ") for key in token.stowed if key.startswith("weapon ")]
    for weapon in (token.weapon, token.offhand, *stowed):
        if weapon and weapon in rules.weapons:
            yield Shortcut(name_in(rules.weapons, weapon), "attack", FrozenMap(weapon=weapon))
        elif weapon and weapon == token.weapon and state.is_held(weapon) and not token.attacks:
            yield Shortcut(name_in(rules.weapons, weapon), "attack")


def _abilities(view: Facts) -> list[Shortcut]:
    open_to_it = _own_abilities(view.rules, view.token.features)
    return [Shortcut(each.name, id) for id, each in open_to_it if modifiers.is_had(view, id, each)]


@lru_cache(maxsize=256)
def _own_abilities(rules: RuleSet, features: tuple[str, ...]) -> list[tuple[str, Ability]]:
    """Those that a token with these features could have. One for anybody belongs on the general panel."""
    granted = rules.grantable(features)
    return [
        (id, each)
        for id, each in rules.abilities.items()
        if each.actor and (id in granted if each.granted else each.for_ or each.roles is not None)
    ]


def _spells(view: Facts) -> Iterator[Shortcut]:
    """Those that it could cast when rested, so that its buttons stay put while its slots are spent."""
    rules, token, slots = view.rules, view.token, numbers.slots_when_rested(view)
    if any(slots) or token.prepared:
        prepared = tuple(each.but(left=1) for each in token.prepared)
        rested = Facts(rules, token.but(slots=slots, prepared=prepared))
        for id in spells.castable(rested):
            yield Shortcut(spells.name_of(rested, id), "cast", FrozenMap(spell=id), _whom(rules, id))


@lru_cache(maxsize=512)
def _whom(rules: RuleSet, id: str) -> Literal["", "foe", "friend", "self"]:
    if (spell := rules.spells.get(id)) is None:
        return ""
    if spell.targets == "self":
        return "self"
    return "friend" if whom_of(spell) == "friend" else "foe"
