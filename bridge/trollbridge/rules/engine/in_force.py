"""The values in force: what the sheet says, with wounds and suits counted.

Each function reads no more of the token than it needs, and gives an answer for any token.
"""

import math
import re
from collections.abc import Iterator, Mapping

from ...dice import Expression, Pool, parse
from ..active_condition import ActiveCondition
from ..damage_types import types_in
from ..events import Bonus
from ..names import match
from ..schema.definitions import Armour, Class, Weapon, at_step
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import Ability, Stat, Trait
from ..token import ATTRIBUTES, NONE, Token

UNARMOURED = 10
MONSTER = "monster"


def counted_wounds(token: Token) -> Iterator[ActiveCondition]:
    seen = set()
    for wound in token.conditions:
        in_use = wound.gear is None or getattr(token, wound.gear[0]) == wound.gear[1]
        if in_use and (wound.stacks or wound.condition not in seen):
            seen.add(wound.condition)
            yield wound


def wound_modifiers(token: Token, stat: Stat) -> list[Bonus]:
    if not token.conditions:
        return []
    wounds = (wound for wound in counted_wounds(token) if stat in wound.changes)
    return [Bonus(wound.name.lower(), wound.changes[stat], wound.house) for wound in wounds]


def change_to(token: Token, stat: Stat) -> int:
    return sum(wound.changes.get(stat, 0) for wound in counted_wounds(token)) if token.conditions else 0


def wound_with(token: Token, trait: Trait) -> ActiveCondition | None:
    for wound in token.conditions:
        if trait in wound.traits:
            return wound
    return None


def has(token: Token, condition: str) -> bool:
    return bool(token.conditions) and any(wound.counts_as(condition) for wound in token.conditions)


def is_immune(rules: RuleSet, token: Token, wound: ActiveCondition) -> bool:
    """To the condition, or to the first that it is a kind of: whoever cannot be paralysed cannot be held."""
    named = {match(name, rules.conditions) for name in types_in(token.immune)}
    return not named.isdisjoint((wound.condition, *wound.includes[:1]))


def has_armour_class(rules: RuleSet, token: Token) -> bool:
    """A character with no armour named wears none. Nothing can be said of a monster."""
    return token.ac is not None or token.armour is not None or class_of(rules, token) is not None


def is_dead(token: Token) -> bool:
    return has(token, "dead")


def is_down(token: Token) -> bool:
    return is_dead(token) or wound_with(token, "helpless") is not None


def is_the_players(token: Token) -> bool:
    return token.role in ("pc", "henchman")


def side_of(token: Token) -> str:
    return token.side or ("party" if is_the_players(token) else "foes")


def serves(henchman: Token, master: Token) -> bool:
    return henchman.master is not None and henchman.master.casefold() == master.name.casefold()


def hit_dice(token: Token) -> tuple[float, int]:
    """Such as (3, 1) for "3+1", and (0, 0) for "1hp"."""
    count, *plus = re.split(r"(?=[+-])", "0" if token.hd is None or "hp" in token.hd else token.hd)
    return float(count), int(plus[0]) if plus else 0


def level_of(token: Token) -> int:
    return token.level if token.level is not None else int(hit_dice(token)[0])


def class_of(rules: RuleSet, token: Token) -> Class | None:
    return rules.classes.get(token.class_ or "")


def armour_of(rules: RuleSet, token: Token) -> Armour | None:
    return rules.armour.get(token.armour or NONE)


def is_held(item: str | None) -> bool:
    return item is not None and item != NONE


def weapon_id(token: Token) -> str:
    for held in (token.weapon, token.offhand):
        if held is not None and held != NONE:
            return held
    return "natural" if token.damage else "fists"


def weapon_of(rules: RuleSet, token: Token) -> Weapon:
    return rules.weapons.get(weapon_id(token)) or rules.weapons["natural"]


def hands_of(token: Token) -> int:
    # An arm that is broken and then lost is still only one arm.
    by_part = {
        wound.part or place: wound.changes["hands"]
        for place, wound in enumerate(token.conditions)
        if "hands" in wound.changes
    }
    return max(2 + sum(by_part.values()), 0)


def score(rules: RuleSet, token: Token, ability: Ability) -> int:
    own: int = max(getattr(token, ATTRIBUTES[ability]) + change_to(token, ability), 0)
    suit = armour_of(rules, token) if ability == "str" else None
    if suit is None or (suit.unpowered and not token.power):
        return own
    return max(own + suit.strength_bonus, suit.strength or 0)


def ability_modifier(
    rules: RuleSet, token: Token, ability: Ability, steps: Mapping[int, int] | None = None
) -> Bonus:
    return modifier_for(rules, ability, score(rules, token, ability), steps)


def modifier_for(rules: RuleSet, ability: Ability, value: int, steps: Mapping[int, int] | None) -> Bonus:
    house_from = rules.abilities.house_from
    house = house_from is not None and value >= house_from
    return Bonus(ability.upper(), at_step(steps or rules.abilities.general, value), house)


def protection(rules: RuleSet, token: Token, dexterity: int) -> int:
    """What gear and a DEX score add to the AC of the unarmoured."""
    bonus = at_step(rules.abilities.general, dexterity)
    if armour := armour_of(rules, token):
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


def defence(rules: RuleSet, token: Token) -> int:
    """Ascending AC."""
    ac = UNARMOURED + protection(rules, token, score(rules, token, "dex"))
    if token.ac is not None:
        # The sheet's figure holds, and moves only by what a loss of DEX has taken.
        ac += as_ascending(rules, token.ac) - UNARMOURED - protection(rules, token, token.dexterity)
    return ac + change_to(token, "ac")


def armour_class(rules: RuleSet, token: Token) -> int:
    """In the rule set's own direction."""
    return as_ascending(rules, defence(rules, token))


def attack_bonus(rules: RuleSet, token: Token) -> Bonus:
    """From the sheet, or else from class and level or hit dice."""
    if token.attack_bonus is not None:
        return Bonus("attack bonus", token.attack_bonus)
    return table_attack_bonus(rules, token)


def table_attack_bonus(rules: RuleSet, token: Token) -> Bonus:
    columns = rules.attack_tables[rules.rulings.attack_table]
    own_class = class_of(rules, token)
    if token.hd is not None and (own_class is None or token.level is None):
        count, plus = hit_dice(token)
        if plus > 0 and rules.rulings.hit_dice_plus_rounds_up:
            count += 1
        elif plus < 0 and count == 1:
            count = 0
        return Bonus("hit dice", at_step(columns[MONSTER], int(count)))
    class_id = token.class_ if own_class and token.class_ else rules.house.default_class
    column = columns.get(rules.classes[class_id].attacks_as or class_id)
    if column is None:  # one column serves every class, and the bonus goes by the table's name
        return Bonus(rules.rulings.attack_table, at_step(columns[MONSTER], level_of(token)))
    return Bonus(class_id, at_step(column, level_of(token)), own_class is None)


def stepped_down(rules: RuleSet, dice: Expression, steps: int) -> Expression | None:
    """The dice so many steps down the ladder, or None if that is off its foot."""
    if steps <= 0:
        return dice
    ladder = sorted(rules.house.damage_dice, reverse=True)
    below = {pool.sides: [die for die in ladder if die < pool.sides] for pool in dice.dice.pools()}
    if any(len(smaller) < steps for smaller in below.values()):
        return None
    return dice.with_pools(lambda pool: Pool(pool.count, below[pool.sides][steps - 1], pool.keep))


def worn(rules: RuleSet, token: Token, dice: Expression) -> Expression:
    return stepped_down(rules, dice, -change_to(token, "damage-die")) or parse("1")


def damage_dice(rules: RuleSet, token: Token) -> Expression:
    return worn(rules, token, parse(token.damage or weapon_of(rules, token).damage))


def suit_hp(rules: RuleSet, token: Token) -> int:
    suit = armour_of(rules, token)
    if suit is None or not suit.suit_hp:
        return 0
    return max((token.max_hp or 0) * suit.suit_hp // 100 - token.suit_damage, 0)


def encumbrance(rules: RuleSet, token: Token) -> int:
    armour = armour_of(rules, token)
    items = at_step(rules.spare_shields.items, token.gear)
    return items + (armour.points if armour else 0) + token.shield + token.spare_shields


def _pace(rules: RuleSet, token: Token) -> float:
    """The sheet's movement is taken to allow for everything carried but the shields after the first."""
    points = encumbrance(rules, token)
    without = at_step(rules.spare_shields.pace, points - max(token.shield + token.spare_shields - 1, 0))
    return at_step(rules.spare_shields.pace, points) / without if without else 1


def _move_under_load(rules: RuleSet, token: Token) -> int | None:
    if rules.carrying is None or token.load is None:
        return None
    strength = at_step(rules.abilities.carry or {0: 0}, score(rules, token, "str"))
    load = token.load - strength - change_to(token, "carry")
    return max((rate for limit, rate in rules.carrying.limits.items() if load <= limit), default=0)


def move(rules: RuleSet, token: Token) -> int | None:
    rates = [rate for rate in (token.move, _move_under_load(rules, token)) if rate is not None]
    if not rates:
        return None
    wounds = list(counted_wounds(token))
    rate = (min(rates) + change_to(token, "move")) * _pace(rules, token)
    rate *= math.prod(wound.move_times for wound in wounds)
    limits = [wound.move_at_most for wound in wounds if wound.move_at_most is not None]
    if suit := armour_of(rules, token):
        rate *= suit.move_times
        if suit.unpowered and not token.power:
            limits.append(suit.unpowered.move)
    return max(min([math.floor(round(rate, 6)), *limits]), 0)


def weapon_initiative(rules: RuleSet, token: Token) -> tuple[Bonus, Bonus]:
    weapon = weapon_of(rules, token)
    number = Bonus(weapon_id(token).replace("-", " "), weapon.initiative, weapon.is_house("initiative"))
    if token.weapon_initiative is not None:
        number = Bonus(number.name, token.weapon_initiative)
    steps = rules.abilities.initiative if rules.rulings.initiative_modifier == "initiative" else None
    return number, ability_modifier(rules, token, "dex", steps)


def max_slots(rules: RuleSet, token: Token) -> tuple[int, ...]:
    own_class = class_of(rules, token)
    if token.max_slots or own_class is None or own_class.slots is None:
        return token.max_slots
    return at_step(rules.slot_tables[own_class.slots], level_of(token))


def max_channels(rules: RuleSet, token: Token) -> int:
    own_class = class_of(rules, token)
    return at_step(own_class.channels, level_of(token)) if own_class and own_class.channels else 0


def channels_left(rules: RuleSet, token: Token) -> int:
    return max(max_channels(rules, token) - token.channels_used, 0)


def caster_bonus(rules: RuleSet, token: Token) -> int:
    """Caster levels gained from low Reason."""
    if rules.reason is None or token.class_ not in rules.reason.casters or token.reason is None:
        return 0
    left = 100 * token.reason / (token.max_reason or token.reason or 1)
    return max((bonus for share, bonus in rules.reason.caster_bonus.items() if left <= share), default=0)
