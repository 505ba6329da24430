"""Wears a shield or armour down by points, and a weapon by steps of its die."""

from ...dice import parse
from ..schema.effects import Wear
from ..schema.modifiers import Modifier
from ..token import NONE
from . import conditions, facts, gear, in_force, modifiers, state
from .play import Play, Situation
from .view import View


def wear(play: Play, situation: Situation, effect: Wear) -> None:
    address, slot = situation.subject, effect.wear
    token = play[address]
    item = getattr(token, slot)
    if not item or item == NONE:
        play.remark(address, "nothing-to-lose", slot)
        return
    left = _left_to_wear(facts.of(play, address), slot)
    if effect.by >= left and effect.destroys:
        gear.remove(play, address, slot, "destroyed")
    elif slot == "shield":
        gear.regear(play, address, token.but(shield_plus=max(token.shield_plus - effect.by, 0)))
    elif steps := min(effect.by, left - 1 if slot == "weapon" else left):
        loss = Modifier.model_construct(to="ac" if slot == "armour" else "damage-die", add=-steps)
        worn = conditions.by_hand(play.rules, token, f"worn-{slot}")
        conditions.add(play, address, worn.but(modifiers=(loss,), gear=(slot, item), stacks=True))
    else:
        play.remark(address, "worn-out", slot)


def _left_to_wear(view: View, slot: str) -> int:
    """The points or steps after which nothing is left of it."""
    rules, token = view.rules, view.token
    if slot == "shield":
        return rules.ac.shield + token.shield_plus
    if slot == "weapon":
        dice, steps = parse(token.damage or state.weapon_of(rules, token).damage), 1
        while not dice.is_flat and in_force.stepped_down(rules, dice, steps):
            steps += 1
        return steps + modifiers.total(view, "damage-die")
    armour = state.armour_of(rules, token)
    whole = armour.bonus + token.armour_plus if armour else rules.ac.unarmoured
    return whole + sum(each.adds_to("ac") for each in state.counted_conditions(token) if each.gear)
