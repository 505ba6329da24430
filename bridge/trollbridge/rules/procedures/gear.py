"""What is held and worn: changing it, dropping it, wearing it down and breaking it."""

from collections.abc import Iterator
from typing import Any, Literal

from ...dice import parse
from ...errors import Refusal
from .. import in_force
from ..action import Action
from ..answers import Choice
from ..events import Changed, GearLost
from ..model import FrozenMap
from ..names import name_in
from ..options import Option, pick_from
from ..play import Play
from ..schema.effects import Gear, Wear
from ..schema.entries import at_step
from ..schema.ruleset import RuleSet
from ..token import NONE, Token
from . import facts, wounding

NOTHING = Choice(NONE, "None")

# What belonged to the old item, and goes with it.
FRESH_WEAPON = {
    "damage": None,
    "weapon_initiative": None,
    "weapon_magical": False,
    "attack_plus": 0,
    "damage_plus": 0,
}
_FRESH_ARMOUR = {"armour_plus": 0, "power": True}
_WITHOUT: dict[str, dict[str, Any]] = {
    "weapon": {"weapon": NONE, **FRESH_WEAPON},
    "offhand": {"offhand": NONE},
    "shield": {"shield": False, "shield_plus": 0},
    "armour": {"armour": NONE, **_FRESH_ARMOUR},
    "helmet": {"helmet": False},
}


def change(play: Play, address: str, **changes: Any) -> None:
    """Changes gear, and moves an AC that the sheet holds by as much as the gear gave."""
    rules, before = play.rules, play[address]
    after = play.change(address, **changes)
    gained = in_force.protection(rules, after, after.dexterity) - in_force.protection(
        rules, before, before.dexterity
    )
    if before.ac is not None and before.armour is None and after.armour is not None:
        # Nobody said what the old armour was, so the old figure is no guide.
        play.change(
            address,
            ac=in_force.as_ascending(
                rules, in_force.UNARMOURED + in_force.protection(rules, after, after.dexterity)
            ),
        )
    elif before.ac is not None and gained:
        play.change(
            address, ac=in_force.as_ascending(rules, in_force.as_ascending(rules, before.ac) + gained)
        )
    old, new = in_force.armour_class(rules, before), in_force.armour_class(rules, play[address])
    if old != new:
        play.tell(Changed(address, "AC", old, new))


def remove(play: Play, address: str, field: str, how: Literal["dropped", "destroyed", "splintered"]) -> None:
    token = play[address]
    item = getattr(token, field)
    if item is True or (isinstance(item, str) and item != NONE):
        catalogue = play.rules.armour if field == "armour" else play.rules.weapons
        play.tell(GearLost(address, field if item is True else name_in(catalogue, item).lower(), how))
        if how != "dropped":
            play.change(address, wounds=tuple(wound for wound in token.wounds if wound.gear != (field, item)))
        change(play, address, **_WITHOUT[field])


def drop(play: Play, address: str, item: Gear) -> None:
    remove(play, address, item, "dropped")


def destroy(play: Play, address: str, item: Gear) -> None:
    """Of two weapons, the owner picks; a magical one is spared if there is another."""
    field: str = item
    plain = facts.plain_weapons(play[address]) if item == "weapon" else {}
    if len(plain) > 1:
        choices = tuple(Choice(hand, name_in(play.rules.weapons, weapon)) for hand, weapon in plain.items())
        field = play.ask("weapon", address, f"Which of {play[address].name}'s weapons breaks?", choices)
    elif plain:
        [field] = plain
    remove(play, address, field, "destroyed")


def let_go(play: Play, address: str) -> None:
    """Drops whatever there are no longer hands for."""
    hands = in_force.hands_of(play[address])
    if _hands_for_weapon(play.rules, play[address]) > hands:
        remove(play, address, "weapon", "dropped")
    for field in ("offhand", "shield"):
        if _hands_needed(play.rules, play[address]) > hands:
            remove(play, address, field, "dropped")


def wear(play: Play, address: str, effect: Wear) -> None:
    token = play[address]
    item = getattr(token, effect.wear)
    if not item or item == NONE:
        play.remark(address, "nothing-to-lose", effect.wear)
        return
    left = _left_to_wear(play.rules, token, effect.wear)
    if effect.by >= left and effect.destroys:
        remove(play, address, effect.wear, "destroyed")
    elif effect.wear == "shield":
        change(play, address, shield_plus=max(token.shield_plus - effect.by, 0))
    elif steps := min(effect.by, left - (effect.wear == "weapon")):
        wound = wounding.by_hand(play.rules, token, f"worn-{effect.wear}")
        changes = FrozenMap({"ac" if effect.wear == "armour" else "damage-die": -steps})
        wounding.add(play, address, wound.but(changes=changes, gear=(effect.wear, item), stacks=True))
    else:
        play.remark(address, "nothing-to-lose", f"{effect.wear} worth the name")


def _left_to_wear(rules: RuleSet, token: Token, item: str) -> int:
    """The points or steps after which nothing is left of it."""
    if item == "shield":
        return rules.ac.shield + token.shield_plus
    if item == "weapon":
        dice, steps = parse(token.damage or in_force.weapon_of(rules, token).damage), 1
        while not dice.is_flat and in_force.stepped_down(rules, dice, steps):
            steps += 1
        return steps + in_force.change_to(token, "damage-die")
    armour = in_force.armour_of(rules, token)
    whole = armour.bonus + token.armour_plus if armour else in_force.UNARMOURED
    return whole + sum(wound.changes.get("ac", 0) for wound in in_force.counted_wounds(token) if wound.gear)


def _hands_for_weapon(rules: RuleSet, token: Token) -> int:
    weapon = rules.weapons.get(token.weapon or NONE)
    return weapon.hands if weapon else in_force.is_held(token.weapon)


def _hands_needed(rules: RuleSet, token: Token) -> int:
    offhand = rules.weapons.get(token.offhand or NONE)
    return (
        _hands_for_weapon(rules, token)
        + (offhand.hands if offhand else in_force.is_held(token.offhand))
        + token.shield
    )


def check_hands(rules: RuleSet, token: Token, *, both_hands: bool = False) -> None:
    needed, hands = _hands_needed(rules, token) + both_hands, in_force.hands_of(token)
    if needed > hands:
        raise Refusal(
            f"{token.name} would need {needed} hands for that, and has {hands}. Use Equip to free one."
        )


def check_class(rules: RuleSet, token: Token, *, both_hands: bool = False) -> None:
    own_class = in_force.class_of(rules, token)
    if own_class is None:
        return
    two_hander = both_hands or (
        _hands_for_weapon(rules, token) == 2 and not in_force.weapon_of(rules, token).missile
    )
    if token.shield and not own_class.shields:
        forbidden = "a shield"
    elif not own_class.paired_weapons and in_force.is_held(token.offhand) and in_force.is_held(token.weapon):
        forbidden = "a weapon in each hand"
    elif two_hander and own_class.two_handers is not None and token.weapon not in own_class.two_handers:
        forbidden = "that two-handed weapon"
    else:
        return
    raise Refusal(
        f"{token.name} is a {token.class_}, and may not use {forbidden}. Pick something else with Equip."
    )


def _equip(play: Play) -> None:
    address, before = play.actor, play[play.actor]
    asked = {field: value for field, value in play.options.items() if field != "force"}
    if not asked:
        raise Refusal("Equip was given nothing to change. Pick a weapon, shield or armour.")
    changes: dict[str, Any] = {}
    if asked.get("weapon", before.weapon) != before.weapon:
        changes |= FRESH_WEAPON
    if asked.get("armour", before.armour) != before.armour:
        changes |= _FRESH_ARMOUR
    readied = asked.get("shield") and not before.shield and before.spare_shields > 0
    if readied:
        changes["spare_shields"] = before.spare_shields - 1
    elif asked.get("shield") is False and before.shield and play.rules.rulings.splinter_roles:
        changes["spare_shields"] = before.spare_shields + 1
    changes |= asked
    if not play.options.get("force"):
        _check_change(play.rules, before, before.but(**changes), asked)
    for field in dict.fromkeys((*asked, "spare_shields")):
        if field in changes and changes[field] != getattr(before, field):
            play.tell(Changed(address, field.replace("_", " "), getattr(before, field), changes[field]))
    change(play, address, **changes)
    if readied:
        play.remark(address, "spare-shield-readied")
    elif play[address] == before.but(acted=play[address].acted):
        play.remark(address, "no-change")


def _check_change(rules: RuleSet, before: Token, after: Token, asked: dict[str, Any]) -> None:
    if any(asked.get(field, NONE) not in (NONE, False) for field in ("weapon", "offhand", "shield")):
        check_class(rules, after)
        check_hands(rules, after)
        if after.shield and in_force.is_held(after.offhand):
            raise Refusal(
                f"{before.name}'s off hand can hold a shield or a weapon. Put one away in the same click."
            )
    suit = in_force.armour_of(rules, before)
    if (
        after.armour != before.armour
        and suit
        and suit.unpowered
        and suit.unpowered.traps
        and not before.power
    ):
        raise Refusal(
            f"{before.name} cannot get out of the suit without power. Turn the power on with Equip."
        )
    overloaded = not at_step(rules.spare_shields.pace, in_force.encumbrance(rules, after))
    if (
        overloaded
        and in_force.encumbrance(rules, after) > in_force.encumbrance(rules, before)
        and "spare_shields" in asked
    ):
        raise Refusal(
            f"{before.name} could not move under that many shields. Carry fewer, or hand them to a hireling."
        )


def _equip_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(rules.weapons, "weapon", "Weapon", NOTHING, keeps=True)
    yield pick_from(rules.weapons, "offhand", "Off-hand weapon", NOTHING, keeps=True)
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
    options_for=_equip_options,
    exertion=True,
)
