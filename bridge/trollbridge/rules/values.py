"""A token as outsiders read and adjust it: every value in force by name, and its conditions."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any

from ..dice import parse
from . import flat_fields
from .engine import arms, conditions, in_force, modifiers, numbers, saves, state
from .engine.facts import Facts
from .schema.ruleset import RuleSet
from .schema.vocabulary import SCORES
from .token import ATTRIBUTES, NONE, Token


def values_in_force(rules: RuleSet, token: Token) -> dict[str, Any]:
    """Every field under its name in files, and the values that are only ever worked out."""
    view = Facts(rules, token)
    return dict(counter_values(view)) | {name: read(view) for name, read in _READERS.items()}


def value_in_force(view: Facts, name: str) -> Any:
    """One of those, with no work done for the rest. None if there is no such value."""
    return _READERS[name](view) if name in _READERS else dict(counter_values(view)).get(name)


def counter_keys(rules: RuleSet) -> dict[str, str]:
    """Each stored counter's flat key, by its name in a scenario or Set up token, such as max_luck."""
    stored = [name for id, each in rules.counters.items() for name in (each.spent or id, f"max-{id}")]
    return {name.replace("-", "_"): flat_fields.key_of(name) for name in stored}


def counter_values(view: Facts) -> Iterator[tuple[str, int | None]]:
    """None for one that the token does not keep, or has still to roll."""
    for id, counter in view.rules.counters.items():
        most = numbers.maximum(view, id)
        is_unknown = (
            counter.starts is None and not counter.spent and id not in view.token.counters and most is None
        )
        count = numbers.count(view, id)
        left = None if is_unknown and (counter.maximum or not numbers.keeps(view, id)) else count
        values = {name: bool(left) if counter.flag else left for name in (id, *counter.aliases)} | {
            f"max-{id}": most
        }
        if counter.spent:
            values[counter.spent] = view.token.counters.get(counter.spent, 0)
        yield from ((name.replace("-", "_"), value) for name, value in values.items())


def _damage(view: Facts) -> tuple[str, str | None]:
    """The dice and the type of its usual attack."""
    token, attack = view.token, arms.usual_attack(view.token)
    weapon = state.weapon_of(view.rules, token)
    if not arms.is_by_weapon(token, attack):
        return attack.damage or "0", attack.damage_type
    return token.damage or weapon.damage, token.damage_type or weapon.damage_type


def _save(view: Facts) -> int | None:
    change = modifiers.total(view, "saves")
    if view.rules.rulings.saves == "target":
        return saves.number_to_meet(view, saves.ANY)[0] - change
    return None if view.token.save is None else view.token.save + change


def _initiative(view: Facts) -> int | None:
    if view.token.initiative is not None:
        return math.floor(view.token.initiative)
    if view.rules.rulings.initiative == "weapon":
        return sum(part.value for part in in_force.weapon_initiative(view))
    return None


def _trained_level(view: Facts) -> int:
    return state.level_of(view.token) - sum(each.condition == "in-training" for each in view.token.conditions)


_READERS: dict[str, Callable[[Facts], Any]] = {
    **{name: attrgetter(f"token.{attribute}") for name, attribute in ATTRIBUTES.items()},
    **{score: partial(numbers.score, name=score) for score in SCORES},
    "domain": lambda view: view.token.field("domain"),
    "level": lambda view: None if view.token.level is None else numbers.level(view),
    "max_hp": numbers.max_hp,
    "ac": in_force.armour_class,
    "attack_bonus": lambda view: in_force.attack_bonus(view).value + modifiers.total(view, "attack"),
    "damage": lambda view: str(in_force.worn(view, parse(_damage(view)[0]))),
    "damage_type": lambda view: _damage(view)[1],
    "save": _save,
    "move": in_force.move,
    "initiative": _initiative,
    "weapon": lambda view: view.token.weapon or NONE,
    "offhand": lambda view: view.token.offhand or NONE,
    "armour": lambda view: view.token.armour or NONE,
    "caster_bonus": lambda view: modifiers.total(view, "caster-level"),
    "encumbrance": lambda view: in_force.encumbrance(view.rules, view.token),
    "trained_level": _trained_level,
}


def conditions_of(token: Token) -> set[str]:
    """Its conditions and all that those include. The dead are only dead, and maimed."""
    shown = [each for each in token.conditions if not each.hidden]
    names = {name for each in shown for name in (each.condition, *each.includes)}
    return names - {"unconscious", "stunned", "dying"} if "dead" in names else names


def with_conditions(rules: RuleSet, token: Token, added: Iterable[str], removed: Iterable[str] = ()) -> Token:
    """The token after someone has put icons on it, or taken them off, by hand."""
    gone = set(removed)
    present = [each for each in token.conditions if not any(map(each.counts_as, gone))]
    for condition in added:
        new = conditions.by_hand(rules, token, condition)
        if not (
            conditions.is_immune(Facts(rules, token), new)
            or any(each.counts_as(condition) for each in present)
        ):
            present.append(new)
    return token.but(conditions=tuple(present))
