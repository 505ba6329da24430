"""A profile's `[extra.read]`: where a game system keeps items, and whatever else takes more than one path."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Final, Literal

from pydantic import JsonValue, ValidationError
from pydantic_core import to_json

from trollbridge.errors import Refusal
from trollbridge.rules.damage_types import Bypass, Metal
from trollbridge.rules.model import Model, Some
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.sheets.profile import FieldName

# Flags of our own, for what a sheet cannot say.
HANDS: Final = {"weapon": "flags.trollbridge.weapon", "offhand": "flags.trollbridge.offhand"}  # an item's id
WORN: Final = "flags.trollbridge.worn"  # on an item, where the system has no box for it
LOST: Final = "flags.trollbridge.lost"  # on an item: how many of it results have taken, for undo
PICKED: Final = "picked"  # among an actor's values, but on no sheet: the id of the weapon that a click names

ANY: Final = "*"
Where = dict[str, bool | Some[str]]


def holds(where: Where, values: Mapping[str, JsonValue]) -> bool:
    """Each path has one of its listed values. "*" is any value at all."""
    for path, wanted in where.items():
        found = values.get(path)
        if isinstance(wanted, bool):
            fits = bool(found) == wanted
        elif ANY in wanted:
            fits = found not in (None, "")
        else:
            fits = any(map(wanted.__contains__, found)) if isinstance(found, list) else found in wanted
        if not fits:
            return False
    return True


class Items(Model):
    """One group of an actor's items. An empty path is one that the system does not have."""

    types: Some[str] = ()
    where: Where = {}
    named: Some[str] = ()  # words, one of which must be in its name
    equipped: str = ""
    quantity: str = ""
    also_called: str = ""  # a plainer name, such as the kind of weapon that a magic one is
    plus: str = ""  # else it is taken from a name such as "Shield +1"

    @cached_property
    def words(self) -> re.Pattern[str]:
        """Each as a whole word or its plural, so that Wilhelm's cloak is no helm."""
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, self.named))})s?(?![\w'’])", re.IGNORECASE)

    def paths(self) -> Iterator[str]:
        yield from (*self.where, self.equipped, self.quantity, self.also_called, self.plus)


class Weapons(Items):
    damage: str = ""
    to_hit: str = ""  # if given, it and `damage` are totals, with every bonus counted in
    melee: Where = {}
    magical: Where = {}
    metals: dict[Metal, Where] = {}
    paired: bool = False  # whether a second equipped weapon is in the off hand
    pattern: str = ""  # a monster's weapons with the same value here are one routine
    no_pattern: Some[str] = ()  # the values that join nothing
    count: str = ""  # how often a monster attacks with it
    save: str = ""  # the save that a hit calls for
    melee_bonus: str = ""  # this and the rest are about the actor
    missile_bonus: str = ""
    melee_damage_bonus: str = ""
    plus_only_to_hit: tuple[Where, ...] = ()  # if any fits, the system does not add `plus` to damage

    def paths(self) -> Iterator[str]:
        yield from (*super().paths(), *self.melee, *self.magical, self.damage, self.to_hit)
        yield from (self.pattern, self.count, self.save)
        yield from (path for where in self.metals.values() for path in where)


class Multiattacks(Items):
    text: str = ""  # it is long, so the module sends it only for items that are `named`


class Spells(Items):
    """Their `quantity` is the castings left. Without one, each of the `slots` is a list of their ids."""

    level: str = ""
    memorised: str = ""  # the castings that a rest restores

    def paths(self) -> Iterator[str]:
        yield from (*super().paths(), self.level, self.memorised)


class Mirror(Model):
    """The keys that an active effect must change for a field to move."""

    field: FieldName
    key: str = ""  # short for one that moves as the field's own path does
    keys: dict[str, Literal[1, -1]] = {}  # -1 moves the other way
    where: Where = {}
    least: int | None = None  # as far as the sheet's number can go
    most: int | None = None
    before_load: str = ""  # the path of the number that the keys change, if load then scales it

    @property
    def signs(self) -> dict[str, int]:
        return {**self.keys, self.key: 1} if self.key else dict(self.keys)

    def paths(self) -> Iterator[str]:
        yield from (*self.where, *self.keys, self.before_load)


class Sign(Model):
    """A value that a field takes on an actor that fits."""

    field: FieldName
    value: JsonValue
    where: Where


class Pact(Model):
    """Slots that are all of one level, and are kept apart from the rest."""

    left: str = ""
    most: str = ""
    level: str = ""


class HitDice(Model):
    """The paths of hit dice that are kept in three parts, such as 4, "d8" and 1."""

    count: str = ""
    die: str = ""
    bonus: str = ""


class Resistance(Model):
    """The paths of two lists: types of damage, and the properties of a weapon that get past them."""

    types: str
    bypasses: str = ""
    custom: str = ""  # free text, which the GM is asked to judge
    conditions: str = ""  # a third list, of icons' ids


class Layout(Model):
    monsters: Some[str] = ()  # the kinds of actor whose weapons do the damage that their sheets say
    monster_xp: str = ""  # what one is worth, which may be words such as "varies"
    nature: str = ""  # a monster's type, which may be a tag
    blank_when_zero: Some[str] = ()  # fields
    blank_when_words: Some[str] = ()  # fields, such as a morale of "varies"
    saved_max_hp: str = ""  # for a system that rolls hit points without saving them
    usual_move: Some[str] = ()  # for a system that shows 0 for whoever cannot move just now
    saves: dict[str, str] = {}
    slots: Some[str] = ()  # left, by spell level
    slots_stored: bool = False
    max_slots: Some[str] = ()
    pact: Pact = Pact()
    hit_dice: HitDice = HitDice()
    signs: tuple[Sign, ...] = ()
    mirrors: tuple[Mirror, ...] = ()
    resistances: dict[Literal["resistant", "immune", "vulnerable"], Resistance] = {}
    damage_changes: Resistance | None = None  # its `types` gives an amount for each
    bypasses: dict[str, Bypass] = {}  # by the system's word for each
    physical: Some[str] = ()  # the types of damage to which bypasses apply

    weapons: Weapons = Weapons()
    multiattacks: Multiattacks = Multiattacks()
    natures: Items = Items()  # each is named after a tag, such as undead
    helmets: Items = Items()
    shields: Items = Items()
    armour: Items = Items()
    potions: Items = Items()
    gear: Items = Items()
    spells: Spells = Spells()
    classes: Items = Items()  # their `quantity` is their level
    domains: Items = Items()

    @cached_property
    def groups(self) -> dict[str, Items]:
        """In the order in which they claim an item."""
        return {name: group for name, group in self if isinstance(group, Items)}

    @cached_property
    def groups_by_type(self) -> dict[str, list[tuple[str, Items]]]:
        """Those that may claim each type of item."""
        groups = self.groups.items()
        return {kind: [each for each in groups if kind in each[1].types] for kind in self.paths["item_types"]}

    @cached_property
    def paths(self) -> dict[str, list[str]]:
        groups = self.groups.values()
        item_paths = {path for group in groups for path in group.paths()} | {WORN, LOST}
        return {
            "actor": sorted(set(self._actor_paths()) - {""}),
            "item": sorted(item_paths - {""}),
            "named": list(self.multiattacks.named),
            "of_named": sorted({self.multiattacks.text} - {""}),
            "item_types": sorted({kind for group in groups for kind in group.types}),
        }

    def _actor_paths(self) -> Iterator[str]:
        yield from (*self.saves.values(), *self.slots, *self.max_slots, *HANDS.values(), self.saved_max_hp)
        yield from (self.pact.left, self.pact.most, self.pact.level, *self.usual_move, self.monster_xp)
        yield from (self.hit_dice.count, self.hit_dice.die, self.hit_dice.bonus, self.nature)
        yield from (self.weapons.melee_bonus, self.weapons.missile_bonus, self.weapons.melee_damage_bonus)
        yield from (path for where in self.weapons.plus_only_to_hit for path in where)
        yield from (path for sign in self.signs for path in sign.where)
        yield from (path for mirror in self.mirrors for path in mirror.paths())
        yield from (
            path for each in (*self.resistances.values(), self.damage_changes) for _, path in each or ()
        )


@lru_cache(maxsize=32)
def _parsed(text: bytes) -> Layout:
    try:
        return Layout.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("extra.read", *first["loc"])))
        raise Refusal(
            f"The profile cannot be used ({place}: {first['msg']}). Correct it and save it."
        ) from None


def layout_of(setting: Setting) -> Layout:
    return _parsed(setting.profile.read_json)


def layout_in(table: JsonValue) -> Layout:
    """For what is sent to the module."""
    try:
        return _parsed(to_json(table or {}))
    except Refusal:
        return Layout()  # a click is refused when its tokens are derived
