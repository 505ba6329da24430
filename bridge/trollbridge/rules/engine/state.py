"""What can be told of a token at a glance, with no modifier counted."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..active_condition import ActiveCondition
from ..schema.definitions import Class
from ..schema.gear import Armour, Weapon
from ..schema.modifiers import Trait
from ..schema.ruleset import RuleSet
from ..token import NONE, Token


def counted_conditions(token: Token) -> Iterator[ActiveCondition]:
    """Without the repeats of one that does not stack, and those on gear that is put away."""
    seen = set()
    for each in token.conditions:
        in_use = each.gear is None or getattr(token, each.gear[0]) == each.gear[1]
        if in_use and (each.stacks or each.condition not in seen):
            seen.add(each.condition)
            yield each


def condition_with(token: Token, trait: Trait) -> ActiveCondition | None:
    for each in token.conditions:
        if trait in each.traits:
            return each
    return None


def has(token: Token, condition: str) -> bool:
    return bool(token.conditions) and any(each.counts_as(condition) for each in token.conditions)


def is_dead(token: Token) -> bool:
    return has(token, "dead")


def is_down(token: Token) -> bool:
    return is_dead(token) or condition_with(token, "helpless") is not None


def has_fallen(token: Token) -> bool:
    """One who is only asleep or held is still worth a blow."""
    return is_dead(token) or has(token, "unconscious") or (token.hp is not None and token.hp <= 0)


def has_hit_points(token: Token) -> bool:
    return token.hp is not None or token.hd is not None


def can_be_hurt(token: Token) -> bool:
    return has_hit_points(token) and not is_dead(token)


def is_the_players(token: Token) -> bool:
    return token.role in ("pc", "henchman")


def side_of(token: Token) -> str:
    return token.side or ("party" if is_the_players(token) else "foes")


def serves(henchman: Token, master: Token) -> bool:
    return henchman.master is not None and henchman.master.casefold() == master.name.casefold()


def hit_dice(token: Token) -> tuple[float, int]:
    """Such as (3, 1) for "3+1", and (0, 0) for "1hp"."""
    return _hit_dice(token.hd)


@lru_cache(maxsize=256)
def _hit_dice(text: str | None) -> tuple[float, int]:
    count, *plus = re.split(r"(?=[+-])", "0" if text is None or "hp" in text else text)
    return float(count), int(plus[0]) if plus else 0


def level_of(token: Token) -> int:
    return token.level if token.level is not None else int(hit_dice(token)[0])


def class_of(rules: RuleSet, token: Token) -> Class | None:
    return rules.classes.get(token.class_ or "")


def xp_thresholds(rules: RuleSet, token: Token) -> tuple[int, ...]:
    """The XP needed for each level, or nothing for a token that does not gain levels."""
    own_class = class_of(rules, token)
    thresholds = own_class.xp if own_class and own_class.xp else rules.xp
    return thresholds if token.level is not None and len(thresholds) > 1 and thresholds[1] > 0 else ()


def armour_of(rules: RuleSet, token: Token) -> Armour | None:
    return rules.armour.get(token.armour or NONE)


def has_armour_class(rules: RuleSet, token: Token) -> bool:
    """A character with no armour named wears none. Nothing can be said of a monster."""
    return token.ac is not None or token.armour is not None or class_of(rules, token) is not None


def is_held(item: str | None) -> bool:
    return item is not None and item != NONE


def weapon_id(token: Token) -> str:
    for held in (token.weapon, token.offhand):
        if held is not None and held != NONE:
            return held
    has_own_dice = token.attacks and (token.attacks[0][0].damage or not token.attacks[0][0].wielded)
    return "natural" if token.damage or has_own_dice else "fists"


def weapon_of(rules: RuleSet, token: Token) -> Weapon:
    return rules.weapons.get(weapon_id(token)) or rules.weapons["natural"]


def plain_weapons(token: Token) -> dict[str, str]:
    """The weapons in hand that are not magical, by the field that holds each."""
    held = {"weapon": None if token.weapon_magical else token.weapon, "offhand": token.offhand}
    return {hand: weapon for hand, weapon in held.items() if weapon and is_held(weapon)}
