"""The values that a fight turns on: what the sheet says, with gear and every modifier counted."""

from ...dice import Expression, flat
from ..events import Bonus
from ..schema.amounts import at_step
from ..schema.ruleset import RuleSet
from ..token import Token
from . import modifiers, numbers, state
from .view import View


def hands_of(view: View) -> int:
    if not modifiers.to(view, "hands"):
        return 2
    # An arm that is broken and then lost is still only one arm.
    wounds = enumerate(view.token.conditions)
    by_part = {wound.part or place: lost for place, wound in wounds if (lost := wound.adds_to("hands"))}
    counted = sum(wound.adds_to("hands") for wound in state.counted_conditions(view.token))
    return max(2 + modifiers.total(view, "hands") - counted + sum(by_part.values()), 0)


def protection(rules: RuleSet, token: Token, dexterity: int) -> int:
    """What gear and a DEX score add to the AC of the unarmoured."""
    bonus = at_step(rules.scores.general, dexterity)
    if armour := state.armour_of(rules, token):
        if armour.max_dex is not None:
            bonus = min(bonus, armour.max_dex) if armour.max_dex else 0
        bonus += armour.bonus + token.armour_plus
    return bonus + rules.ac.shield + token.shield_plus if token.shield else bonus


def flip_ac(ac: int) -> int:
    """From descending to ascending, or back."""
    return 19 - ac


def as_ascending(rules: RuleSet, ac: int) -> int:
    """From the rule set's direction to ascending, or back."""
    return flip_ac(ac) if rules.ac.descending else ac


def defence(view: View) -> int:
    """Ascending AC."""
    rules, token = view.rules, view.token
    dexterity = numbers.score(view, "dex")
    if token.ac is None:
        ac = rules.ac.unarmoured + protection(rules, token, dexterity)
    else:
        ac = as_ascending(rules, token.ac)
        if dexterity != token.dexterity:  # the sheet's figure moves only by what a change of DEX makes of it
            ac += protection(rules, token, dexterity) - protection(rules, token, token.dexterity)
    return modifiers.applied(view, "ac", ac)


def armour_class(view: View) -> int:
    """In the rule set's own direction."""
    return as_ascending(view.rules, defence(view))


def attack_bonus(view: View) -> Bonus:
    """From the sheet, or else from class and level or hit dice."""
    own = view.token.attack_bonus
    return numbers.table_attack_bonus(view) if own is None else Bonus("attack bonus", own)


def stepped_down(rules: RuleSet, dice: Expression, steps: int) -> Expression | None:
    """The dice so many steps down the ladder, or None if that is off its foot. It stops at its top."""
    if not steps:
        return dice
    ladder = sorted(rules.house.damage_dice, reverse=steps > 0)
    rungs = {
        pool.sides: [die for die in ladder if (pool.sides - die) * steps > 0][: abs(steps)]
        for pool in dice.dice.pools()
    }
    if any(len(further) < steps for further in rungs.values()):
        return None
    return dice.with_pools(lambda pool: pool.with_sides([pool.sides, *rungs[pool.sides]][-1]))


def worn(view: View, dice: Expression) -> Expression:
    return stepped_down(view.rules, dice, -modifiers.total(view, "damage-die")) or flat(1)


def encumbrance(rules: RuleSet, token: Token) -> int:
    armour = state.armour_of(rules, token)
    items = at_step(rules.spare_shields.items, token.gear)
    return items + (armour.points if armour else 0) + token.shield + token.spare_shields


def _pace(rules: RuleSet, token: Token) -> float:
    """The sheet's movement is taken to allow for everything carried but the shields after the first."""
    points = encumbrance(rules, token)
    without = at_step(rules.spare_shields.pace, points - max(token.shield + token.spare_shields - 1, 0))
    return at_step(rules.spare_shields.pace, points) / without if without else 1


def _move_under_load(view: View) -> int | None:
    rules = view.rules
    if rules.carrying is None or view.token.load is None:
        return None
    strength = at_step(rules.scores.carry or {0: 0}, numbers.score(view, "str"))
    load = view.token.load - strength - modifiers.total(view, "carry")
    return max((rate for limit, rate in rules.carrying.limits.items() if load <= limit), default=0)


def move(view: View) -> int | None:
    rates = [rate for rate in (view.token.move, _move_under_load(view)) if rate is not None]
    return (
        max(modifiers.applied(view, "move", min(rates), _pace(view.rules, view.token)), 0) if rates else None
    )


def weapon_initiative(view: View) -> tuple[Bonus, ...]:
    rules, token = view.rules, view.token
    weapon = state.weapon_of(rules, token)
    number = Bonus(state.weapon_id(token).replace("-", " "), weapon.initiative, weapon.is_house("initiative"))
    if token.weapon_initiative is not None:
        number = Bonus(number.name, token.weapon_initiative)
    steps = rules.scores.initiative if rules.rulings.initiative_modifier == "initiative" else None
    return number, numbers.score_bonus(view, "dex", steps), *modifiers.bonuses(view, "initiative")


def cushions(view: View) -> dict[str, int]:
    """What damage comes off before hit points, in order, by counter."""
    left = {id: points for id in view.rules.absorbing if (points := numbers.count(view, id))}
    return {"temp-hp": view.token.temp_hp, **left} if view.token.temp_hp else left
