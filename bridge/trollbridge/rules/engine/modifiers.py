"""Finds the modifiers that count for a token, whatever carries them, and applies them to a number."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from ..damage_types import types_in
from ..events import Bonus
from ..names import match
from ..schema.definitions import Class, Feature, Owned, Trigger
from ..schema.gear import Armour, Weapon
from ..schema.modifiers import TRAITS, Trait
from ..schema.ruleset import Carried
from ..token import Token
from . import state
from .view import InForce, View

_OF_TRAITS = [(trait, one) for trait, meaning in TRAITS.items() for one in meaning.modifiers]
_BY_TRAIT = {one.to: [pair for pair in _OF_TRAITS if pair[1].to == one.to] for _, one in _OF_TRAITS}


def is_had(view: View, id: str, owned: Owned) -> bool:
    if view.token.role not in owned.roles_meant or (owned.granted and not _is_granted(view, id)):
        return False
    return not owned.for_ or view.unless_circular(f"has {id}", partial(view.holds, owned.for_), False)


def _is_granted(view: View, id: str) -> bool:
    if id in view.token.features:
        return True
    unlocking = view.rules.unlocked_by.get(id, ())
    return bool(unlocking) and view.unless_circular(
        f"unlocks {id}", lambda: any(applies(view, *each) for each in unlocking), False
    )


def applies(view: View, id: str, trigger: Trigger) -> bool:
    if not is_had(view, id, trigger):
        return False
    return not trigger.if_ or view.unless_circular(f"if {id}", partial(view.holds, trigger.if_), False)


def has_trait(view: View, trait: Trait) -> bool:
    granting = ((id, each) for id, each in view.rules.features.items() if trait in each.grants)
    return bool(state.condition_with(view.token, trait)) or any(applies(view, *each) for each in granting)


def is_immune(view: View, names: Iterable[str]) -> bool:
    """To any of these conditions or abilities."""
    rules, token, names = view.rules, view.token, set(names)
    own = [spelling for name in types_in(token.immune) for spelling in (name, match(name, rules.conditions))]
    if not names.isdisjoint([*own, *(name for each in token.conditions for name in each.immune)]):
        return True
    return any(
        names.intersection(each.immune) and applies(view, id, each) for id, each in rules.features.items()
    )


def to(view: View, stat: str) -> Sequence[InForce]:
    """Those whose tests hold."""
    carried = view.rules.modifiers.get(stat, ())
    own = _of_conditions(view.token, stat) if view.token.conditions else ()
    if carried:
        carried = [each for each in carried if _may_carry(view, each)]
    if not (carried or (own and any(each.modifier.if_ for each in own))):
        return own

    def holding() -> Sequence[InForce]:
        named = [
            InForce(name, modifier, house=carrier.is_house("changes"))
            for id, carrier, name, modifier in carried
            if not isinstance(carrier, Feature) or applies(view, id, carrier)
        ]
        return [each for each in (*own, *named) if not each.modifier.if_ or view.holds(each.modifier.if_)]

    return view.unless_circular(stat, holding, ())


def _of_conditions(token: Token, stat: str) -> Sequence[InForce]:
    found = [(each, one) for each in token.conditions for one in each.modifiers if one.to == stat]
    if by_trait := _BY_TRAIT.get(stat):
        found += [(each, one) for each in token.conditions for trait, one in by_trait if trait in each.traits]
    if not found:
        return ()
    counted = set(map(id, state.counted_conditions(token)))
    return [
        InForce(each.name.lower(), one, each.times, each.house) for each, one in found if id(each) in counted
    ]


def _may_carry(view: View, carried: Carried) -> bool:
    """As far as can be told with no test read."""
    token, situation = view.token, view.situation
    using = situation.using if situation.subject == situation.attacker else ()
    match carried.carrier:
        case Feature() as feature:
            return token.role in feature.roles_meant
        case Class():
            return token.class_ == carried.id
        case Armour():
            return token.armour == carried.id
        case Weapon() if not any(isinstance(each, Weapon) for each in using):
            return state.weapon_id(token) == carried.id
    return id(carried.carrier) in map(id, using)


def bonuses(view: View, stat: str) -> list[Bonus]:
    """What each adds, without any dice."""
    return [Bonus(each.name, _added(view, stat, each), each.house) for each in to(view, stat)]


def _added(view: View, stat: str, each: InForce) -> int:
    add = each.modifier.add
    return each.times * (
        add if isinstance(add, int) else view.unless_circular(stat, lambda: view.fixed(add), 0)
    )


def total(view: View, stat: str) -> int:
    in_force = to(view, stat)
    return sum([_added(view, stat, each) for each in in_force]) if in_force else 0


def edge(*signs: int) -> int:
    """1 for advantage, -1 for disadvantage. Any amount of both is neither."""
    return (max(signs) > 0) - (min(signs) < 0) if signs else 0


def signs(view: View, stat: str) -> list[int]:
    in_force = to(view, stat)
    return [_added(view, stat, each) for each in in_force] if in_force else []


def applied(view: View, stat: str, number: int, times: float = 1) -> int:
    """Added to, multiplied, rounded down, and then held within every limit."""
    in_force = to(view, stat)
    if not in_force and times == 1:
        return number
    number += sum([_added(view, stat, each) for each in in_force])
    modifiers = [each.modifier for each in in_force]
    if (factor := times * math.prod([each.times for each in modifiers])) != 1:
        number = math.floor(round(number * factor, 6))
    number = max([number, *(each.at_least for each in modifiers if each.at_least is not None)])
    return min([number, *(each.at_most for each in modifiers if each.at_most is not None)])
