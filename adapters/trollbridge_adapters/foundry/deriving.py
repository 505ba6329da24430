"""The fields of a token that come from an actor's items, or from several of its paths. None is blank."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pydantic import JsonValue

from trollbridge.rules import match
from trollbridge.rules.engine.slots import held_by
from trollbridge.rules.flat_fields import DOMAIN
from trollbridge.rules.names import slug
from trollbridge.rules.schema.vocabulary import SCORES
from trollbridge.rules.token import NONE
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.sheets.reading import paths_on

from . import spells, weapons
from .inventory import Inventory, plain_name
from .layout import holds
from .resistances import resistances
from .routines import routines
from .values import Unreadable
from .weapons import Fields


def derive(sheet: Sheet, setting: Setting) -> Fields:
    inventory = Inventory(sheet, setting)
    paths = paths_on(sheet, setting)
    unreadable: dict[str, str] = {}

    def when_needed(field: str, read: Callable[[], Fields]) -> Fields:
        """An ogre whose club makes no sense can still be hit. Only a click that needs it is refused."""
        try:
            return read()
        except Unreadable as error:
            if field not in inventory.record.fields:
                unreadable[field] = error.what
            return {field: None}

    respelt = _zeros(inventory, paths) | _halted(inventory, paths)
    for field in paths.keys() & inventory.layout.blank_when_words:
        respelt |= when_needed(field, partial(_check_number, inventory, paths[field]))
    respelt |= when_needed("damage", partial(_dice, inventory, paths))
    derived = {
        **weapons.in_hand(inventory),
        **_protection(inventory),
        **_belongings(inventory),
        **_calling(inventory),
        **when_needed("xp", partial(_worth, inventory)),
        **_hit_dice(inventory),
        **_with_memorised(inventory, _slots(inventory)),
        **_saves(inventory),
        **resistances(inventory),
        **_tags(inventory),
        **when_needed("attacks", partial(routines, inventory)),
        **_signs(inventory),
    }

    def beneath_paths() -> Fields:
        """A profile that gives a field a path of its own has the last word."""
        return {field: value for field, value in derived.items() if field not in paths} | respelt

    derived |= when_needed("damage", partial(weapons.its_numbers, inventory, beneath_paths()))
    return beneath_paths() | ({"unreadable": unreadable} if unreadable else {})


def _signs(inventory: Inventory) -> Fields:
    """A sign gives way to what the GM said with Set up token before the actor fitted it."""
    signs = [sign for sign in inventory.layout.signs if holds(sign.where, inventory.values)]
    said = inventory.record.fields.keys() - inventory.record.over.keys() if signs else ()
    return {sign.field: sign.value for sign in signs if sign.field not in said}


def _is_zero(inventory: Inventory, path: str | None) -> bool:
    return inventory.values.get(path or "") in (0, "0")


def _zeros(inventory: Inventory, paths: dict[str, str]) -> Fields:
    """On a new sheet 0 means "not filled in", and a stock monster may have 0 of 0 hit points."""
    fields = [*inventory.layout.blank_when_zero, "max_hp"]
    if _is_zero(inventory, paths.get("max_hp")):
        fields.append("hp")
    return {field: None for field in fields if field in paths and _is_zero(inventory, paths[field])}


def _halted(inventory: Inventory, paths: dict[str, str]) -> Fields:
    """What the sheet will show once the actor can move. A limp worked out from 0 would be wrong by then."""
    for path in inventory.layout.usual_move if _is_zero(inventory, paths.get("move")) else ():
        with suppress(Unreadable):  # a formula; the sheet's own 0 stands if no other path has a number
            if usual := inventory.actor.count(path):
                return {"move": max(usual + inventory.mirrored("move"), 0)}
    return {}


def _check_number(inventory: Inventory, path: str) -> Fields:
    inventory.actor.number(path)
    return {}


def _dice(inventory: Inventory, paths: dict[str, str]) -> Fields:
    """Dice at a path of the actor's are in Foundry's spelling too."""
    if "damage" not in paths:
        return {}
    dice = inventory.actor.dice(str(inventory.values.get(paths["damage"]) or ""))
    return {"damage": dice and str(dice)}


def _protection(inventory: Inventory) -> Fields:
    """With no item of a kind the sheet says nothing, and Set up token may."""
    fields: Fields = {}
    if inventory.items["armour"]:
        suit = inventory.worn("armour")
        fields["armour"] = (suit.known_as(inventory.rules.armour) or suit.name) if suit else NONE
        fields["armour_plus"] = suit.plus if suit else 0
    if inventory.items["shields"]:
        shield = inventory.worn("shields")
        fields["shield"] = shield is not None
        fields["shield_plus"] = max(shield.plus, 0) if shield else 0
        fields["spare_shields"] = sum(map(inventory.shields_in, inventory.items["shields"])) - bool(shield)
    if inventory.items["helmets"]:
        fields["helmet"] = inventory.worn("helmets") is not None
    return fields


def _belongings(inventory: Inventory) -> Fields:
    fields: Fields = {}
    if potions := inventory.items["potions"]:
        fields["potions"] = sum(max(item.quantity or 0, 0) for item in potions)
    if gear := inventory.items["gear"]:
        fields["gear"] = len(gear)
    return fields


def _calling(inventory: Inventory) -> Fields:
    fields: Fields = {}
    if classes := inventory.items["classes"]:
        main = max(classes, key=lambda item: item.quantity or 0)
        fields["class"] = main.known_as(inventory.rules.classes) or main.name
    for item in inventory.items["domains"]:
        if (domain := slug(plain_name(item.name))) + DOMAIN in inventory.rules.tags:
            fields["domain"] = domain
    return fields


def _tags(inventory: Inventory) -> Fields:
    """What the sheet says that a monster is, such as undead."""
    if not inventory.is_monster:
        return {}
    names = [
        *(item.name for item in inventory.items["natures"]),
        inventory.values.get(inventory.layout.nature),
    ]
    known = sorted(
        {tag for name in names if isinstance(name, str) and (tag := match(name, inventory.rules.tags))}
    )
    return {"tags": ", ".join(known)} if known else {}


def _worth(inventory: Inventory) -> Fields:
    return {"xp": inventory.actor.count(inventory.layout.monster_xp) or None} if inventory.is_monster else {}


def _hit_dice(inventory: Inventory) -> Fields:
    paths, actor = inventory.layout.hit_dice, inventory.actor
    count, die, bonus = actor.number(paths.count), actor.values.get(paths.die), actor.number(paths.bonus) or 0
    if count is None:
        return {}
    if not (count and die):
        return {"hd": f"{max(count + bonus, 1)}hp"}
    return {"hd": f"{count}{die}{bonus:+}" if bonus else f"{count}{die}"}


def _slots(inventory: Inventory) -> Fields:
    layout = inventory.layout
    if not any(map(inventory.values.get, (*layout.slots, *layout.max_slots, layout.pact.level))):
        return {}

    def counts(paths: tuple[str, ...], pact: str) -> list[int]:
        in_pact = {inventory.actor.count(layout.pact.level): inventory.actor.count(pact)}
        return [inventory.actor.count(path) + in_pact.get(level, 0) for level, path in enumerate(paths, 1)]

    left, most = counts(layout.slots, layout.pact.left), counts(layout.max_slots, layout.pact.most)
    levels = max((level for row in (left, most) for level, count in enumerate(row, 1) if count), default=0)
    if all(inventory.values.get(path) is None for path in (*layout.slots, layout.pact.left)):
        left = []  # blank, so none has been spent
    return {"slots": left[:levels], "max_slots": most[:levels]} if levels else {}


def _with_memorised(inventory: Inventory, slots: Fields) -> Fields:
    prepared = [each for _, each in spells.memorised(inventory)]
    if not prepared:
        return slots
    levels = len(left) if isinstance(left := slots.get("slots"), list) else 0
    return slots | {
        "slots": list(held_by(prepared, levels)),
        "prepared": [each.model_dump() for each in prepared],
    }


def _saves(inventory: Inventory) -> Fields:
    """A sheet's saves are of use only if it and the rule set both give targets, or both give bonuses."""
    rules, paths = inventory.rules, inventory.layout.saves
    are_bonuses = set(paths) <= set(SCORES)
    if are_bonuses != (rules.rulings.saves == "dc"):
        return {}
    saves: dict[str, JsonValue] = {}
    added = inventory.mirrored("saves")
    for name, path in paths.items():
        value = inventory.actor.number(path)
        if value is not None and (value != added or are_bonuses):
            saves.setdefault(match(name, rules.saves) or "", value - added)
    # What matches no kind serves for every kind that the sheet lacks.
    return {"save": saves.pop("", None), "saves": saves or None}
