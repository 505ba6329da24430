"""Choosing what to hold and wear, within what hands, class and load allow."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import Refusal
from ..answers import Choice
from ..engine import gear, in_force
from ..engine.play import Play
from ..events import Changed
from ..options import Option, pick_from
from ..schema.definitions import at_step
from ..schema.ruleset import RuleSet
from ..token import NONE, Token
from .action import Action

NOTHING = Choice(NONE, "None")


def check_hands(rules: RuleSet, token: Token, *, both_hands: bool = False) -> None:
    needed, hands = gear.hands_needed(rules, token) + both_hands, in_force.hands_of(token)
    if needed > hands:
        raise Refusal(f"{token.name} needs {needed} hands for that, and has {hands}. Use Equip to free one.")


def check_class(rules: RuleSet, token: Token, *, both_hands: bool = False) -> None:
    own_class = in_force.class_of(rules, token)
    if own_class is None:
        return
    if token.shield and not own_class.shields:
        forbidden = "a shield"
    elif not own_class.paired_weapons and in_force.is_held(token.offhand) and in_force.is_held(token.weapon):
        forbidden = "a weapon in each hand"
    elif own_class.two_handers is None or token.weapon in own_class.two_handers:
        return
    elif both_hands or (
        gear.hands_for(rules, token.weapon) == 2 and not in_force.weapon_of(rules, token).missile
    ):
        forbidden = "that two-handed weapon"
    else:
        return
    raise Refusal(f"{token.name} is a {token.class_}, and may not use {forbidden}. Equip something else.")


def _equip(play: Play) -> None:
    address, before = play.actor, play[play.actor]
    asked = {field: value for field, value in play.options.items() if field != "force"}
    if not asked:
        raise Refusal("Equip was given nothing to change. Pick a weapon, shield or armour.")
    after = before
    for slot in ("weapon", "armour"):
        if slot in asked:
            after = gear.swapped(after, slot, asked[slot])
    after = after.but(**asked)
    if not play.options.get("force"):
        _check(play.rules, before, after, asked)
    for field in asked:
        if getattr(after, field) != getattr(before, field):
            play.tell(
                Changed(address, field.replace("_", " "), getattr(before, field), getattr(after, field))
            )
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
        if bearer.spare_shields and in_force.serves(bearer, play[address]) and not in_force.is_down(bearer):
            return other
    return None


def _add_spares(play: Play, address: str, change: int) -> None:
    spares = play[address].spare_shields
    play.change(address, spare_shields=spares + change)
    play.tell(Changed(address, "spare shields", spares, spares + change))


def _check(rules: RuleSet, before: Token, after: Token, asked: Mapping[str, Any]) -> None:
    name = before.name
    if any(asked.get(slot, NONE) not in (NONE, False) for slot in ("weapon", "offhand", "shield")):
        check_class(rules, after)
        if after.shield and in_force.is_held(after.offhand):
            raise Refusal(f"{name}'s off hand holds a shield or a weapon. Put one away in the same click.")
        check_hands(rules, after)
    suit = in_force.armour_of(rules, before)
    trapped = suit is not None and suit.unpowered is not None and suit.unpowered.traps and not before.power
    if trapped and after.armour != before.armour:
        raise Refusal(f"{name} cannot get out of the suit without power. Turn the power on with Equip.")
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
    if any(armour.unpowered for armour in rules.armour.values()):
        yield Option("power", "The suit has power", "flag", keeps=True)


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
)
