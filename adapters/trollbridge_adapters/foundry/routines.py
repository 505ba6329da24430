"""A monster's routines, from OSE's attack patterns or dnd5e's Multiattack."""

import re
from collections import defaultdict
from functools import lru_cache

from trollbridge.dice import Expression, parse
from trollbridge.rules.names import slug
from trollbridge.rules.routines import MAX_BLOWS, NamedAttack, is_unaimed

from .inventory import Inventory, Item
from .layout import holds
from .values import Unreadable
from .weapons import Fields, gives_way, pluses_of

Counted = list[tuple[Item, int]]

_MOST_ROUTINES, _LONGEST_ROUTINE = 30, 20
# As in "[[/item .a1B2]]{bite}", "[[/item Bite]]" and "[[lookup @name lowercase]]{monster}".
_ENRICHED = re.compile(r"(?:\[\[(?:/item )?([^\]]*)\]\]|[@&]\w+\[([^\]]*)\])(?:\{([^}]*)\})?")


def routines(inventory: Inventory) -> Fields:
    """Nothing for a monster that strikes once and does no more."""
    if not inventory.is_monster or not inventory.items["weapons"]:
        return {}
    found, doubt = (
        _by_multiattack(inventory) if inventory.items["multiattacks"] else (_by_pattern(inventory), "")
    )
    save = inventory.layout.weapons.save
    if not doubt and all(len(each) == each[0][1] == 1 and not each[0][0].values.get(save) for each in found):
        return {}
    attacks = [
        [_attack(inventory, item, count) for item, count in routine[:_LONGEST_ROUTINE]]
        for routine in found[:_MOST_ROUTINES]
    ]
    dumped = [
        [each.model_dump(mode="json", exclude_defaults=True) for each in routine] for routine in attacks
    ]
    return {"attacks": dumped} | ({"notes": [doubt[:2000]]} if doubt else {})


def _by_pattern(inventory: Inventory) -> list[Counted]:
    """Weapons of one colour go together. The routine with the weapon in hand comes first."""
    layout, in_hand = inventory.layout.weapons, inventory.usual_weapon()
    groups: dict[object, Counted] = defaultdict(list)
    for item in inventory.items["weapons"]:
        pattern = item.values.get(layout.pattern)
        is_alone = pattern in (None, "", *layout.no_pattern) or inventory.is_alternative(item)
        groups[item.id if is_alone else pattern].append((item, max(item.count(layout.count), 1)))
    return sorted(groups.values(), key=lambda routine: all(item is not in_hand for item, _ in routine))


def _by_multiattack(inventory: Inventory) -> tuple[list[Counted], str]:
    """The routines, and what the GM must be told if they are not all that it says."""
    weapons = inventory.items["weapons"]
    names = {f".{item.id}": item.name for item in weapons}

    def label(found: re.Match[str]) -> str:
        return found[3] or names.get(found[1], found[1] or found[2] or "")

    text = str(inventory.items["multiattacks"][0].values.get(inventory.layout.multiattacks.text) or "")
    listed = tuple((_bare(item.name), inventory.is_melee(item)) for item in weapons)
    read, doubt = _read(_ENRICHED.sub(label, text), listed)
    by_name = {_bare(item.name): item for item in reversed(weapons)}
    return [[(by_name[name], count) for name, count in routine] for routine in read], doubt


def _bare(name: str) -> str:
    return slug(name.partition("(")[0]).replace("-", " ") or "attack"


@lru_cache(maxsize=128)  # a sheet is read at every click
def _read(text: str, weapons: tuple[tuple[str, bool], ...]) -> tuple[list[list[tuple[str, int]]], str]:
    from trollbridge.statblocks import read_multiattack

    found, notes = read_multiattack(text, dict(weapons))
    return [[(each.name or "", each.count) for each in routine] for routine in found], " ".join(notes)


def _attack(inventory: Inventory, item: Item, count: int) -> NamedAttack:
    layout = inventory.layout.weapons
    save = item.values.get(layout.save)
    notes = [f"The sheet calls for a save ({save})."] if save else []
    try:
        numbers = _numbers(inventory, item)
    except Unreadable:
        numbers, notes = {}, ["Its numbers on the sheet cannot be read. Roll its damage by hand.", *notes]
    if not (numbers.get("damage") or numbers.get("wielded") or notes):
        notes = ["The sheet gives it no damage."]
    name = item.name.lower()[:200]
    return NamedAttack.model_validate(
        {
            "name": name,
            "count": min(count, MAX_BLOWS),
            "area": not numbers.get("damage") and is_unaimed(name),
            "note": " ".join(notes),
            **numbers,
        }
    )


def _numbers(inventory: Inventory, item: Item) -> Fields:
    """The weapon in hand is left to the rules for weapons, so that it can be dropped or broken."""
    layout, known = inventory.layout.weapons, item.known_as(inventory.rules.weapons)
    (damage_type, dice), *extras = inventory.damage_of(item).items() or [("", None)]
    if known and item is inventory.usual_weapon():
        return {"wielded": True}
    numbers: Fields = {
        "damage_type": damage_type or None,
        "extra_damage": {name: str(extra) for name, extra in extras},
        "missile": bool(layout.melee) and not inventory.is_melee(item),
        "magical": holds(layout.magical, item.values) if layout.magical else item.plus > 0,
    }
    if layout.to_hit:
        return numbers | {"damage": dice and str(dice), "attack_bonus": item.number(layout.to_hit)}
    if known and (dice is None or gives_way(inventory, dice)):
        return numbers | _with_pluses(
            inventory, item, parse(inventory.rules.weapons[known].damage), item.plus
        )
    return numbers | (_with_pluses(inventory, item, dice, item.number(layout.plus) or 0) if dice else {})


def _with_pluses(inventory: Inventory, item: Item, dice: Expression, plus: int) -> Fields:
    to_hit, to_damage = pluses_of(inventory, item, plus, 0)
    return {"damage": str(Expression(dice.dice, dice.bonus + to_damage)), "attack_plus": to_hit}
