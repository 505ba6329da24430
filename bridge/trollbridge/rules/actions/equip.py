"""Choosing what to hold and wear, within what hands, class and load allow."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import Refusal
from ..answers import Choice
from ..engine import arms, gear, in_force, numbers, state
from ..engine.facts import Facts
from ..engine.play import Play
from ..events import Changed
from ..model import FrozenMap
from ..options import Option, pick_from
from ..routines import weapon_first
from ..schema.amounts import at_step
from ..schema.ruleset import RuleSet
from ..token import NONE, Token
from .action import Action

NOTHING = Choice(NONE, "None")


def _equip(play: Play) -> None:
    address, before = play.actor, play[play.actor]
    asked = {field: value for field, value in play.options.items() if field != "force"}
    if not asked:
        raise Refusal("Equip was given nothing to change. Pick a weapon, shield or armour.")
    after = before
    for slot in ("weapon", "armour"):
        if slot in asked:
            after = gear.swapped(play.rules, after, slot, asked[slot])
    counted = {
        id: int(asked.pop(id.replace("-", "_")))
        for id in _switches(play.rules)
        if id.replace("-", "_") in asked
    }
    if state.is_held(asked.get("weapon")):
        after = after.but(attacks=weapon_first(after.attacks))
    after = after.but(**asked, counters=FrozenMap({**after.counters, **counted}))
    if not play.options.get("force"):
        _check(play.rules, before, after, asked)
    for field in asked:
        if getattr(after, field) != getattr(before, field):
            play.tell(
                Changed(address, field.replace("_", " "), getattr(before, field), getattr(after, field))
            )
    for id in counted:
        old, new = (bool(numbers.count(Facts(play.rules, token), id)) for token in (before, after))
        if old != new:
            play.tell(Changed(address, play.rules.counters[id].name, old, new))
    gear.regear(play, address, after)
    if after == before:
        play.remark(address, "no-change")
    elif after.shield != before.shield and "spare_shields" not in asked:
        _count_spares(play, address)


def _count_spares(play: Play, address: str) -> None:
    """A shield that is slung becomes a spare; one that is readied comes off the spares."""
    if not play[address].shield:
        if play.rules.rulings.splinter_roles:
            _add_spares(play, address, 1)
    elif (carrier := _spare_carrier(play, address)) is not None:
        _add_spares(play, carrier, -1)
        play.remark(address, "spare-shield-readied")


def _spare_carrier(play: Play, address: str) -> str | None:
    """The token itself, or else a henchman who bears shields for it."""
    if play[address].spare_shields:
        return address
    for other in play.read(play.request.company):
        bearer = play[other]
        if bearer.spare_shields and state.serves(bearer, play[address]) and not state.is_down(bearer):
            return other
    return None


def _add_spares(play: Play, address: str, change: int) -> None:
    spares = play[address].spare_shields
    play.change(address, spare_shields=spares + change)
    play.tell(Changed(address, "spare shields", spares, spares + change))


def _check(rules: RuleSet, before: Token, after: Token, asked: Mapping[str, Any]) -> None:
    name = before.name
    if any(asked.get(slot, NONE) not in (NONE, False) for slot in ("weapon", "offhand", "shield")):
        arms.check_class(rules, after)
        if after.shield and state.is_held(after.offhand):
            raise Refusal(f"{name}'s off hand holds a shield or a weapon. Put one away in the same click.")
        arms.check_hands(rules, after)
    if after.armour != before.armour and (suit := state.armour_of(rules, before)):
        Facts(rules, before).require(suit.to_remove)
    pace = at_step(rules.spare_shields.pace, in_force.encumbrance(rules, after))
    if after.spare_shields > before.spare_shields and not pace:
        raise Refusal(f"{name} could not move under that many shields. Carry fewer, or hire a shield bearer.")


def _options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(rules.weapons, "weapon", "Weapon", NOTHING, keeps=True)
    yield pick_from(rules.weapons, "offhand", "Off-hand weapon", NOTHING, keeps=True)
    if rules.ammo:
        yield pick_from(rules.ammo, "ammo", "Ammunition to load", keeps=True)
    yield Option("shield", "Shield in hand", "flag", keeps=True)
    yield Option("spare_shields", "Spare shields", "number", keeps=True, rare=True, at_least=0)
    yield pick_from(rules.armour, "armour", "Armour", NOTHING, keeps=True)
    yield Option("helmet", "Helmet", "flag", keeps=True, rare=True)
    for id in _switches(rules):
        yield Option(
            id.replace("-", "_"), rules.counters[id].text or rules.counters[id].name, "flag", keeps=True
        )


def _switches(rules: RuleSet) -> list[str]:
    """The counters that say yes or no of an item."""
    return [id for id, each in rules.counters.items() if each.flag and each.goes_with and not each.hidden]


EQUIP = Action(
    "equip",
    "Equip",
    "Draws a weapon, readies a shield or changes armour.",
    _equip,
    "Fight",
    actor="required",
    targets="none",
    options_for=_options,
    exertion=True,
    free=True,
)
