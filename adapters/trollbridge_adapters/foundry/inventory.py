"""An actor's items, sorted into groups, and which of them are in use."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pydantic import BaseModel, JsonValue

from trollbridge.campaign.click import Raw
from trollbridge.dice import Expression
from trollbridge.rules import match
from trollbridge.rules.names import slug, weapon_qualities
from trollbridge.rules.schema.definitions import Definition
from trollbridge.rules.token import NONE
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.sheets import record
from trollbridge.vtt.sheets.record import Record

from .layout import HANDS, LOST, PICKED, WORN, Items, holds, layout_of
from .values import Unreadable, Values

_ALTERNATIVES = frozenset({"breath", "trample"})


class _SentItem(BaseModel):
    id: str
    name: str
    type: str
    values: dict[str, Raw]


class Sent(BaseModel):
    """A sheet's `extra`, as the module sends it."""

    values: dict[str, Raw] = {}
    items: list[_SentItem] = []


@lru_cache(maxsize=512)
def plain_name(name: str) -> str:
    """ "Leather Armor" as "Leather", and "Agony Domain" as "Agony"."""
    return re.sub(r"\s*\b(armou?r|domain)\b", "", name, flags=re.IGNORECASE)


@dataclass(frozen=True)
class Item(Values):
    id: str
    group: Items

    @property
    def name(self) -> str:
        return self.item

    @property
    def is_equipped(self) -> bool:
        return self.values.get(self.group.equipped or WORN) is True

    @property
    def quantity(self) -> int | None:
        return self.number(self.group.quantity)

    @property
    def lost(self) -> int:
        return self.count(LOST)

    @property
    def plus(self) -> int:
        return self.number(self.group.plus) or weapon_qualities(self.name).get("attack_plus", 0)

    def known_as(self, catalogue: Mapping[str, Definition]) -> str | None:
        also_called = str(self.values.get(self.group.also_called) or "")
        return (
            match(self.name, catalogue)
            or match(also_called, catalogue)
            or match(plain_name(self.name), catalogue)
        )


class Inventory:
    def __init__(self, sheet: Sheet, setting: Setting) -> None:
        self._sent = Sent.model_validate(sheet.extra or {})
        self.sheet, self.setting, self.rules = sheet, setting, setting.ruleset
        self.layout = layout_of(setting)
        self.actor = Values(sheet.name, "", sheet.values | self._sent.values)
        self.values = self.actor.values
        self.is_monster = sheet.kind in self.layout.monsters

    @cached_property
    def items(self) -> dict[str, list[Item]]:
        """By group. Each is in the first that it fits."""
        items: dict[str, list[Item]] = {name: [] for name in self.layout.groups}
        for item in self._sent.items:
            for name, group in self.layout.groups_by_type.get(item.type, ()):
                if (not group.named or group.words.search(item.name)) and holds(group.where, item.values):
                    items[name].append(Item(self.sheet.name, item.name, item.values, item.id, group))
                    break
        return items

    @property
    def record(self) -> Record:
        return record.decode(self.sheet.record, self.sheet.name)

    def mirrored(self, field: str) -> int:
        """What wounds add to the sheet's number."""
        return self.record.mirrored.get(field, 0)

    def worn(self, group: str) -> Item | None:
        """Where nothing can be equipped, the first is taken to be in use until a result says otherwise."""
        items = self.items[group]
        if items and not items[0].group.equipped and all(item.values.get(WORN) is None for item in items):
            return items[0]
        return next((item for item in items if item.is_equipped), None)

    def shields_in(self, item: Item) -> int:
        """A shield made by hand often has a quantity of 0, which means none only after one was lost."""
        return max(item.quantity or 0, not item.lost or item.is_equipped)

    def damage_of(self, weapon: Item) -> dict[str, Expression]:
        """Dice by type of damage, the weapon's own first. The type is "" where the sheet gives none."""
        raw = weapon.values.get(self.layout.weapons.damage)
        formulas = _labelled(raw) if isinstance(raw, list) else {"": str(raw or "")}
        return {name: dice for name, formula in formulas.items() if (dice := weapon.dice(formula))}

    def is_melee(self, weapon: Item) -> bool:
        return holds(self.layout.weapons.melee, weapon.values)

    def weapon(self) -> Item | None:
        """The one that the click names, or else the usual one."""
        if PICKED not in self.values:
            return self.usual_weapon()
        picked = (item for item in self.items["weapons"] if item.id == self.values[PICKED])
        return next(picked, None) or self.usual_weapon()

    @property
    def is_usual_aside(self) -> bool:
        return PICKED in self.values and self.weapon() is not self.usual_weapon()

    def usual_weapon(self) -> Item | None:
        """The one last drawn, else the best: of those equipped, or of all if nobody has equipped any."""
        picked = self.values.get(HANDS["weapon"])
        equipped = [item for item in self.items["weapons"] if item.is_equipped]
        if picked == NONE and (self.is_monster or not equipped):
            return None
        ready = equipped or self.items["weapons"]
        if len(ready) == 1:
            return ready[0]
        return next((item for item in ready if item.id == picked), max(ready, key=self._worth, default=None))

    def offhand(self) -> Item | None:
        weapon, picked = self.weapon(), self.values.get(HANDS["offhand"])
        others = [item for item in self.items["weapons"] if item is not weapon]
        if self.layout.weapons.equipped and not self.is_monster:
            others = [item for item in others if item.is_equipped]
        if not others or self.worn("shields") or (weapon and not self._is_one_handed(weapon)):
            return None
        if self.layout.weapons.paired and weapon and not self.is_monster and picked is None:
            return max(filter(self._is_one_handed, others), key=self._worth, default=None)
        return next((item for item in others if item.id == picked), None)

    def _is_one_handed(self, weapon: Item) -> bool:
        known = self.rules.weapons.get(weapon.known_as(self.rules.weapons) or "")
        return known is not None and known.hands == 1 and not known.missile

    def is_alternative(self, weapon: Item) -> bool:
        """A monster breathes or tramples in place of its routine, though sheets often put them in it."""
        return self.is_monster and not _ALTERNATIVES.isdisjoint(slug(weapon.name).split("-"))

    def _worth(self, weapon: Item) -> tuple[bool, bool, bool, float]:
        kind = not self.is_alternative(weapon), self.is_melee(weapon)
        try:
            parts = self.damage_of(weapon).values()
        except Unreadable:
            # It may be the best, so it is not passed over; unless it is mere words, such as "stone".
            has_dice = any(map(str.isdigit, str(weapon.values.get(self.layout.weapons.damage))))
            return has_dice, *kind, math.inf
        return bool(parts), *kind, sum(dice.low + dice.high for dice in parts)


def _labelled(labels: list[JsonValue]) -> dict[str, str]:
    """dnd5e's parts of a first attack, such as a bite and its fire. One of no type joins the first."""
    formulas: dict[str, list[str]] = {}
    for label in labels:
        if isinstance(label, dict) and label.get("firstDamage", True):
            name = slug(str(label.get("damageType") or "")) or next(iter(formulas), "")
            formulas.setdefault(name, []).append(str(label.get("formula")))
    return {name: " + ".join(parts) for name, parts in formulas.items()}
