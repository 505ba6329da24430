"""An actor's items, sorted into groups, and which of them are in use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, JsonValue

from trollbridge.campaign.click import Raw
from trollbridge.dice import DiceError, Expression, parse
from trollbridge.rules import match
from trollbridge.rules.names import slug
from trollbridge.rules.schema.definitions import Definition
from trollbridge.rules.token import NONE
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.sheets import record, sheet_values
from trollbridge.vtt.sheets.record import Record

from .layout import HANDS, LOST, WORN, Items, holds, layout_of

_PLUS = re.compile(r"(?:^|[\s(])\+([0-9]{1,2})\b")
_TRAILING_WORDS = re.compile(r"[\s+]+[a-z]{2}.*$", re.IGNORECASE)  # as in "1d8 + poison"


class _SentItem(BaseModel):
    id: str
    name: str
    type: str
    values: dict[str, Raw]


class Sent(BaseModel):
    """A sheet's `extra`, as the module sends it."""

    values: dict[str, Raw] = {}
    items: list[_SentItem] = []


def number(raw: JsonValue) -> int | None:
    """None for a blank, and for a formula or anything else that is no number."""
    if not raw:  # most of a sheet
        return 0 if raw == 0 else None
    try:
        value = sheet_values.read("attack_plus", raw)
    except ValueError:
        return None
    return value if isinstance(value, int) else None


def plain_name(name: str) -> str:
    """ "Leather Armor" as "Leather", and "Agony Domain" as "Agony"."""
    return re.sub(r"\s*\b(armou?r|domain)\b", "", name, flags=re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    id: str
    name: str
    values: Mapping[str, JsonValue]
    group: Items

    @property
    def is_equipped(self) -> bool:
        return self.values.get(self.group.equipped or WORN) is True

    @property
    def quantity(self) -> int | None:
        return number(self.values.get(self.group.quantity))

    @property
    def lost(self) -> int:
        return number(self.values.get(LOST)) or 0

    @property
    def plus(self) -> int:
        in_name = _PLUS.search(self.name)
        return number(self.values.get(self.group.plus)) or (int(in_name[1]) if in_name else 0)

    def known_as(self, catalogue: Mapping[str, Definition]) -> str | None:
        names = (self.name, str(self.values.get(self.group.also_called) or ""), plain_name(self.name))
        return next(filter(None, (match(name, catalogue) for name in names if name)), None)


class Inventory:
    def __init__(self, sheet: Sheet, setting: Setting) -> None:
        sent = Sent.model_validate(sheet.extra or {})
        self.sheet, self.rules = sheet, setting.ruleset
        self.layout = layout_of(setting)
        self.values: Mapping[str, JsonValue] = sent.values
        self.is_monster = sheet.kind in self.layout.monsters
        groups = self.layout.groups
        self.items: dict[str, list[Item]] = {name: [] for name in groups}
        for item in sent.items:
            name = next((name for name, group in groups.items() if _belongs(item, group)), None)
            if name:
                self.items[name].append(Item(item.id, item.name, item.values, groups[name]))

    @cached_property
    def record(self) -> Record:
        return record.decode(self.sheet.record, self.sheet.name)

    def worn(self, group: str) -> Item | None:
        """Where nothing can be equipped, the first is taken to be in use until a result says otherwise."""
        items = self.items[group]
        if items and not items[0].group.equipped and all(item.values.get(WORN) is None for item in items):
            return items[0]
        return next((item for item in items if item.is_equipped), None)

    def shields_in(self, item: Item) -> int:
        """A shield made by hand often has a quantity of 0, which means none only after one was lost."""
        return max(item.quantity or 0, not item.lost or item.is_equipped)

    def count(self, path: str) -> int:
        """A number on the actor, or the length of a list."""
        raw = self.values.get(path)
        return len(raw) if isinstance(raw, list) else max(number(raw) or 0, 0)

    def listed(self, path: str) -> list[str]:
        raw = self.values.get(path)
        return [str(entry) for entry in raw] if isinstance(raw, list) else []

    def damage_of(self, weapon: Item) -> dict[str, Expression]:
        """Dice by type of damage, the weapon's own first. The type is "" where the sheet gives none."""
        raw = weapon.values.get(self.layout.weapons.damage)
        formulas = _labelled(raw) if isinstance(raw, list) else {"": str(raw or "")}
        try:
            parts = {name: parse(_TRAILING_WORDS.sub("", formula)) for name, formula in formulas.items()}
        except DiceError:
            return {}
        return {name: dice for name, dice in parts.items() if dice.high > 0}

    def is_melee(self, weapon: Item) -> bool:
        return holds(self.layout.weapons.melee, weapon.values)

    def weapon(self) -> Item | None:
        """The one last picked, else the best: of those equipped, or of all if nobody has equipped any."""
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

    def _worth(self, weapon: Item) -> tuple[bool, bool, int]:
        parts = self.damage_of(weapon).values()
        return bool(parts), self.is_melee(weapon), sum(dice.low + dice.high for dice in parts)


def _labelled(labels: list[JsonValue]) -> dict[str, str]:
    """dnd5e's parts of a first attack, such as a bite and its fire. One of no type joins the first."""
    formulas: dict[str, list[str]] = {}
    for label in labels:
        if isinstance(label, dict) and label.get("firstDamage", True):
            name = slug(str(label.get("damageType") or "")) or next(iter(formulas), "")
            formulas.setdefault(name, []).append(str(label.get("formula")))
    return {name: " + ".join(parts) for name, parts in formulas.items()}


def _belongs(item: _SentItem, group: Items) -> bool:
    if item.type not in group.types:
        return False
    is_named = not group.named or any(word.casefold() in item.name.casefold() for word in group.named)
    return is_named and holds(group.where, item.values)
