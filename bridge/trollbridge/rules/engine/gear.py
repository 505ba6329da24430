"""What happens to gear in a fight: it is swapped, dropped, worn down and broken."""

from typing import Any, Literal

from ...dice import parse
from ..answers import Choice
from ..events import Changed, GearLost
from ..model import FrozenMap
from ..names import name_in
from ..schema.effects import Gear, Wear
from ..schema.ruleset import RuleSet
from ..token import NONE, Qualities, Token
from . import conditions, facts, in_force
from .play import Play

_OF_ARMOUR = ("armour_plus", "power")
# The fields that describe the item in a slot, and so go with it.
_QUALITIES = {
    "weapon": tuple(field for field in Qualities.model_fields if field not in _OF_ARMOUR),
    "armour": _OF_ARMOUR,
}
_PLAIN = Qualities.model_construct()


def swapped(token: Token, slot: str, item: str, *, keep_old: bool = True) -> Token:
    """The token with another item in that slot. A magic sword that is put away is still magic when drawn."""
    old = getattr(token, slot) or NONE
    if item == old or slot not in _QUALITIES:
        return token.but(**{slot: item})
    stowed = FrozenMap(token.stowed)
    taken = stowed.pop(f"{slot} {item}", _PLAIN)
    put_away = _PLAIN.but(**{field: getattr(token, field) for field in _QUALITIES[slot]})
    if keep_old and put_away != _PLAIN:
        stowed[f"{slot} {old}"] = put_away
    return token.but(
        **{slot: item}, **{field: getattr(taken, field) for field in _QUALITIES[slot]}, stowed=stowed
    )


def regear(play: Play, address: str, after: Token) -> None:
    """Puts new gear in place, and moves an AC that the sheet holds by as much as the gear gives."""
    rules, before = play.rules, play[address]
    if before.ac is not None:
        after = after.but(ac=in_force.as_ascending(rules, _ac_in_new_gear(rules, before, after)))
    play.put(address, after)
    old, new = in_force.armour_class(rules, before), in_force.armour_class(rules, after)
    if old != new:
        play.tell(Changed(address, "AC", old, new))
    old_move, new_move = in_force.move(rules, before), in_force.move(rules, after)
    if old_move != new_move:
        suit = in_force.armour_of(rules, after)
        by_suit = suit is not None and suit.is_house("move_times" if after.power else "unpowered")
        play.tell(Changed(address, "move", old_move, new_move, by_suit or after.spare_shields > 0))


def _ac_in_new_gear(rules: RuleSet, before: Token, after: Token) -> int:
    """Ascending. Whatever else the sheet's figure holds, such as a ring, is kept."""
    given = in_force.protection(rules, after, after.dexterity)
    # If nobody said what the old armour was, the old figure is no guide.
    if before.ac is None or (before.armour is None and after.armour is not None):
        return in_force.UNARMOURED + given
    return (
        in_force.as_ascending(rules, before.ac) + given - in_force.protection(rules, before, before.dexterity)
    )


def remove(play: Play, address: str, slot: str, how: Literal["dropped", "destroyed", "splintered"]) -> None:
    token = play[address]
    item = getattr(token, slot)
    if not item or item == NONE:
        return
    dropped = how == "dropped"
    if item is True:
        name, after = slot, token.but(**{slot: False})
    else:
        name = name_in(play.rules.armour if slot == "armour" else play.rules.weapons, item).lower()
        after = swapped(token, slot, NONE, keep_old=dropped)
    if not dropped:
        gone: dict[str, Any] = {"shield_plus": 0} if slot == "shield" else {}
        after = after.but(
            conditions=tuple(wound for wound in token.conditions if wound.gear != (slot, item)), **gone
        )
    play.tell(GearLost(address, name, how))
    regear(play, address, after)


def destroy(play: Play, address: str, item: Gear) -> None:
    """Of two weapons, the owner picks; a magical one is spared if there is another."""
    slot: str = item
    plain = facts.plain_weapons(play[address]) if item == "weapon" else {}
    if len(plain) > 1:
        choices = tuple(Choice(hand, name_in(play.rules.weapons, weapon)) for hand, weapon in plain.items())
        slot = play.ask("weapon", address, f"Which of {play[address].name}'s weapons breaks?", choices)
    elif plain:
        [slot] = plain
    remove(play, address, slot, "destroyed")


def hands_for(rules: RuleSet, weapon: str | None) -> int:
    known = rules.weapons.get(weapon or NONE)
    return known.hands if known else in_force.is_held(weapon)


def hands_needed(rules: RuleSet, token: Token) -> int:
    return hands_for(rules, token.weapon) + hands_for(rules, token.offhand) + token.shield


def let_go(play: Play, address: str) -> None:
    """Drops whatever there are no longer hands for."""
    hands = in_force.hands_of(play[address])
    if hands_for(play.rules, play[address].weapon) > hands:
        remove(play, address, "weapon", "dropped")
    for slot in ("offhand", "shield"):
        if hands_needed(play.rules, play[address]) > hands:
            remove(play, address, slot, "dropped")


def wear(play: Play, address: str, effect: Wear) -> None:
    token, slot = play[address], effect.wear
    item = getattr(token, slot)
    if not item or item == NONE:
        play.remark(address, "nothing-to-lose", slot)
        return
    left = _left_to_wear(play.rules, token, slot)
    if effect.by >= left and effect.destroys:
        remove(play, address, slot, "destroyed")
    elif slot == "shield":
        regear(play, address, token.but(shield_plus=max(token.shield_plus - effect.by, 0)))
    elif steps := min(effect.by, left - 1 if slot == "weapon" else left):
        wound = conditions.by_hand(play.rules, token, f"worn-{slot}")
        changes = FrozenMap({"ac" if slot == "armour" else "damage-die": -steps})
        conditions.add(play, address, wound.but(changes=changes, gear=(slot, item), stacks=True))
    else:
        play.remark(address, "worn-out", slot)


def _left_to_wear(rules: RuleSet, token: Token, slot: str) -> int:
    """The points or steps after which nothing is left of it."""
    if slot == "shield":
        return rules.ac.shield + token.shield_plus
    if slot == "weapon":
        dice, steps = parse(token.damage or in_force.weapon_of(rules, token).damage), 1
        while not dice.is_flat and in_force.stepped_down(rules, dice, steps):
            steps += 1
        return steps + in_force.change_to(token, "damage-die")
    armour = in_force.armour_of(rules, token)
    whole = armour.bonus + token.armour_plus if armour else in_force.UNARMOURED
    return whole + sum(wound.changes.get("ac", 0) for wound in in_force.counted_wounds(token) if wound.gear)
