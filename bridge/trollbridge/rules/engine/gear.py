"""What happens to gear in a fight: it is swapped, dropped and broken."""

from typing import Any, Literal

from ..answers import Choice
from ..events import Changed, GearLost
from ..model import FrozenMap
from ..names import name_in
from ..schema.effects import Destroy, Drop
from ..schema.ruleset import RuleSet
from ..token import NONE, Qualities, Token
from . import in_force, modifiers, state
from .facts import Facts
from .play import Play, Situation

# The fields that describe the item in a slot, and so go with it.
QUALITIES = {
    "weapon": tuple(field for field in Qualities.model_fields if field not in ("armour_plus", "counters")),
    "armour": ("armour_plus",),
}
_PLAIN = Qualities.model_construct()


def swapped(rules: RuleSet, token: Token, slot: str, item: str, *, keep_old: bool = True) -> Token:
    """The token with another item in that slot. A magic sword that is put away is still magic when drawn."""
    old = getattr(token, slot) or NONE
    if item == old or slot not in QUALITIES:
        return token.but(**{slot: item})
    stowed, counters = FrozenMap(token.stowed), FrozenMap(token.counters)
    taken = stowed.pop(f"{slot} {item}", _PLAIN)
    its_own = [id for id, counter in rules.counters.items() if counter.goes_with == slot and id in counters]
    put_away = _PLAIN.but(
        **{field: getattr(token, field) for field in QUALITIES[slot]},
        counters=FrozenMap({id: counters.pop(id) for id in its_own}),
    )
    if keep_old and put_away != _PLAIN:
        stowed[f"{slot} {old}"] = put_away
    counters.update(taken.counters)
    qualities = {field: getattr(taken, field) for field in QUALITIES[slot]}
    return token.but(**{slot: item}, **qualities, stowed=stowed, counters=counters)


def regear(play: Play, address: str, after: Token) -> None:
    """Puts new gear in place, and moves an AC that the sheet holds by as much as the gear gives."""
    rules, before = play.rules, play[address]
    if before.ac is not None:
        after = after.but(ac=in_force.as_ascending(rules, _ac_in_new_gear(rules, before, after)))
    play.put(address, after)
    views = Facts(rules, before), Facts(rules, after)
    old, new = map(in_force.armour_class, views)
    if old != new:
        play.tell(Changed(address, "AC", old, new))
    old_move, new_move = map(in_force.move, views)
    if old_move != new_move:
        house = after.spare_shields > 0 or any(each.house for each in modifiers.to(views[1], "move"))
        play.tell(Changed(address, "move", old_move, new_move, house))


def _ac_in_new_gear(rules: RuleSet, before: Token, after: Token) -> int:
    """Ascending. Whatever else the sheet's figure holds, such as a ring, is kept."""
    given = in_force.protection(rules, after, after.dexterity)
    # If nobody said what the old armour was, the old figure is no guide.
    if before.ac is None or (before.armour is None and after.armour is not None):
        return rules.ac.unarmoured + given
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
        after = swapped(play.rules, token, slot, NONE, keep_old=dropped)
    if not dropped:
        gone: dict[str, Any] = {"shield_plus": 0} if slot == "shield" else {}
        after = after.but(
            conditions=tuple(each for each in token.conditions if each.gear != (slot, item)), **gone
        )
    play.tell(GearLost(address, name, how))
    regear(play, address, after)


def drop(play: Play, situation: Situation, effect: Drop) -> None:
    remove(play, situation.subject, effect.drop, "dropped")


def destroy(play: Play, situation: Situation, effect: Destroy) -> None:
    """Of two weapons, the owner picks; a magical one is spared if there is another."""
    address, slot = situation.subject, str(effect.destroy)
    plain = state.plain_weapons(play[address]) if slot == "weapon" else {}
    if len(plain) > 1:
        choices = tuple(Choice(hand, name_in(play.rules.weapons, weapon)) for hand, weapon in plain.items())
        slot = play.ask("weapon", address, f"Which of {play[address].name}'s weapons breaks?", choices)
    elif plain:
        [slot] = plain
    remove(play, address, slot, "destroyed")


def hands_for(rules: RuleSet, weapon: str | None) -> int:
    known = rules.weapons.get(weapon or NONE)
    return known.hands if known else state.is_held(weapon)


def hands_needed(rules: RuleSet, token: Token) -> int:
    return hands_for(rules, token.weapon) + hands_for(rules, token.offhand) + token.shield


def let_go(play: Play, address: str) -> None:
    """Drops whatever there are no longer hands for."""
    hands = in_force.hands_of(Facts(play.rules, play[address]))
    if hands_for(play.rules, play[address].weapon) > hands:
        remove(play, address, "weapon", "dropped")
    for slot in ("offhand", "shield"):
        if hands_needed(play.rules, play[address]) > hands:
            remove(play, address, slot, "dropped")
