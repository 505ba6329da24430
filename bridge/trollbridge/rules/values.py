"""A token as outsiders read and adjust it: every value in force by name, and its conditions."""

import math
from collections.abc import Iterable
from typing import Any

from .actions import saves
from .engine import conditions, in_force
from .schema.ruleset import RuleSet
from .schema.vocabulary import ABILITIES
from .token import ATTRIBUTES, NONE, Token


def values_in_force(rules: RuleSet, token: Token) -> dict[str, Any]:
    """Every field under its name in files, and the values that are only ever worked out."""
    values = {name: getattr(token, attribute) for name, attribute in ATTRIBUTES.items()}
    values |= {ability: in_force.score(rules, token, ability) for ability in ABILITIES}
    training = sum(wound.condition == "in-training" for wound in token.conditions)
    return values | {
        "ac": in_force.armour_class(rules, token),
        "attack_bonus": in_force.attack_bonus(rules, token).value + in_force.change_to(token, "attack"),
        "damage": str(in_force.damage_dice(rules, token)),
        "damage_type": token.damage_type or in_force.weapon_of(rules, token).damage_type,
        "save": _save(rules, token),
        "move": in_force.move(rules, token),
        "initiative": _initiative(rules, token),
        "weapon": token.weapon or NONE,
        "offhand": token.offhand or NONE,
        "armour": token.armour or NONE,
        "suit_hp": in_force.suit_hp(rules, token),
        "channel_divinity": in_force.channels_left(rules, token),
        "caster_bonus": in_force.caster_bonus(rules, token),
        "encumbrance": in_force.encumbrance(rules, token),
        "trained_level": in_force.level_of(token) - training,
    }


def _save(rules: RuleSet, token: Token) -> int | None:
    change = in_force.change_to(token, "saves")
    if rules.rulings.saves == "target":
        return saves.number_to_meet(rules, token, saves.ANY)[0] - change
    return None if token.save is None else token.save + change


def _initiative(rules: RuleSet, token: Token) -> int | None:
    if token.initiative is not None:
        return math.floor(token.initiative)
    if rules.rulings.initiative == "weapon":
        return sum(part.value for part in in_force.weapon_initiative(rules, token))
    return None


def conditions_of(token: Token) -> set[str]:
    """Its wounds' conditions and all that those include. The dead are only dead, and maimed."""
    wounds = [wound for wound in token.conditions if not wound.hidden]
    conditions = {name for wound in wounds for name in (wound.condition, *wound.includes)}
    return conditions - {"unconscious", "stunned", "dying"} if "dead" in conditions else conditions


def with_conditions(rules: RuleSet, token: Token, added: Iterable[str], removed: Iterable[str] = ()) -> Token:
    """The token after someone has put icons on it, or taken them off, by hand."""
    gone = set(removed)
    wounds = [wound for wound in token.conditions if not any(map(wound.counts_as, gone))]
    for condition in added:
        new = conditions.by_hand(rules, token, condition)
        if not (in_force.is_immune(rules, token, new) or any(wound.counts_as(condition) for wound in wounds)):
            wounds.append(new)
    return token.but(conditions=tuple(wounds))
