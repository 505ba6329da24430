"""What a result changes besides plain fields: items, spell slots, effects and the defeated mark."""

from typing import Final

from pydantic import JsonValue

from trollbridge.rules import Token, conditions_of
from trollbridge.rules.token import NONE
from trollbridge.vtt.adapter import Change, Setting, Writing
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.protocol.operations import VALUE, Operation
from trollbridge.vtt.sheets.reading import path_of

from . import spells
from .effects import effects_for
from .inventory import Inventory, Item, Sent
from .layout import HANDS, LOST, PICKED, WORN
from .mirrors import Mirrors
from .weapons import WEAPON_FIELDS

ITEM: Final = "item"  # `key` is the item's id, a dot, and a path
EFFECTS: Final = "effects"  # the value lists every effect that stands for a wound
DEFEATED: Final = "defeated"

_SOURCE = "_source."  # before a path: as it is stored, rather than as the system has prepared it
_PLAIN = Token.model_construct()


def write(change: Change, setting: Setting) -> Writing:
    writer = _Writer(change, setting)
    writer.keep_unsaved_hit_points()
    writer.hands()
    writer.shields()
    writer.armour()
    writer.helmet()
    writer.potions()
    writer.slots()
    writer.memorised()
    writer.wounds()
    is_aside = writer.inventory.is_usual_aside and change.before.weapon == change.after.weapon
    aside = ("weapon", "offhand", *WEAPON_FIELDS) if is_aside else ()
    return Writing(
        writer.operations, _after(writer.inventory, writer.operations), writer.fields, writer.mirrored, aside
    )


def _after(inventory: Inventory, operations: list[Operation]) -> Sheet | None:
    """The sheet with its items and flags as the operations leave them, if they touch any."""
    if not any(operation.kind in (ITEM, VALUE) for operation in operations):
        return None
    sheet = inventory.sheet
    sent = Sent.model_validate(sheet.extra or {})
    items = {item.id: item for item in sent.items}
    is_touched = False
    for operation in operations:
        if operation.kind == ITEM:
            id, _, path = operation.key.partition(".")
            items[id].values[path], is_touched = operation.value, True
        elif operation.kind == VALUE:
            for key in {operation.key, _SOURCE + operation.key}.intersection(inventory.layout.paths["actor"]):
                sent.values[key], is_touched = operation.value, True
            if operation.key == HANDS["weapon"]:
                sent.values.pop(PICKED, None)  # the result has taken it from the hand
    return sheet.but(extra=sent.model_dump()) if is_touched else None


class _Writer:
    """Whatever no item can show is left alone, and the record then keeps it."""

    def __init__(self, change: Change, setting: Setting) -> None:
        self.change, self.setting = change, setting
        self.before, self.after = change.before, change.after
        self.inventory = Inventory(change.sheet, setting)
        self.operations: list[Operation] = []
        self.fields = ["unreadable"]
        self.mirrored: dict[str, int] = {}

    def keep_unsaved_hit_points(self) -> None:
        """Hit points that the system rolled but did not save would vanish with the first write."""
        sheet, saved, most = self.change.sheet, self.inventory.layout.saved_max_hp, self.before.max_hp
        if not (saved and most) or self.inventory.actor.number(saved) == most:
            return
        if saved.removeprefix(_SOURCE) in sheet.stored:
            return
        homes = self.setting.profile.section(sheet.kind).fields
        for field, value in (("max_hp", self.after.max_hp), ("hp", self.after.hp)):
            if field in homes:
                path = path_of(homes[field], sheet)
                self._add(VALUE, path, sheet.values.get(path), value, checked=False)

    def hands(self) -> None:
        if (self.before.weapon, self.before.offhand) == (self.after.weapon, self.after.offhand):
            return
        inventory, weapons = self.inventory, self.setting.ruleset.weapons
        held = {"weapon": inventory.weapon(), "offhand": inventory.offhand()}
        wanted = dict(held)
        for hand, old in held.items():
            was, now = getattr(self.before, hand), getattr(self.after, hand)
            if was == now:
                continue
            if old and was not in (None, NONE, *weapons) and now in weapons:
                self._take_from_item(*WEAPON_FIELDS)  # the GM has said what an unknown weapon is
                continue
            free = [
                item
                for item in inventory.items["weapons"]
                if hand == "weapon" or item is not wanted["weapon"]
            ]
            new = self._named(free, now)
            if new or (old and now in (None, NONE)):
                wanted[hand] = new
                picked = new.id if new else NONE if now else None
                self._add(VALUE, HANDS[hand], inventory.values.get(HANDS[hand]), picked)
                if new and hand == "weapon":
                    self._take_from_item(*WEAPON_FIELDS)
                    self._leave_with_item(*WEAPON_FIELDS)
        if inventory.layout.weapons.equipped and not inventory.is_monster and wanted != held:
            for item in inventory.items["weapons"]:
                if item in (*held.values(), *wanted.values()):
                    self._equip(item, item in wanted.values())

    def _named(self, items: list[Item], name: str | None) -> Item | None:
        weapons = self.setting.ruleset.weapons
        fitting = [item for item in items if (item.known_as(weapons) or item.name) == name]
        return max(fitting, key=lambda item: (item.plus == self.after.damage_plus, item.plus), default=None)

    def shields(self) -> None:
        before, after, inventory = self.before, self.after, self.inventory
        is_unchanged = (before.shield, before.spare_shields) == (after.shield, after.spare_shields)
        if is_unchanged or not (items := inventory.items["shields"]):
            return
        worn = inventory.worn("shields")
        counts = {item.id: inventory.shields_in(item) for item in items}
        # The one in hand goes first, and the one that was lost comes back first.
        order = sorted(items, key=lambda item: (item is not worn, -item.lost))
        wanted = self._recount(order, counts, after.shield + after.spare_shields)
        if wanted is None:
            return
        usable = sorted(
            (item for item in order if wanted[item.id]), key=lambda item: wanted[item.id] <= counts[item.id]
        )
        in_hand = (worn if worn in usable else usable[0]) if after.shield else None
        for item in items:
            if item in (worn, in_hand):
                self._equip(item, item is in_hand)
        self._take_from_item("shield_plus")

    def armour(self) -> None:
        known, name = self.setting.ruleset.armour, self.after.armour
        if self.before.armour == name:
            return
        worn = self.inventory.worn("armour")
        if worn and name != NONE and not worn.known_as(known):
            return
        new = next(
            (item for item in self.inventory.items["armour"] if (item.known_as(known) or item.name) == name),
            None,
        )
        if new or (worn and name == NONE):
            self._swap(worn, new)
            self._take_from_item("armour_plus")

    def helmet(self) -> None:
        if self.before.helmet != self.after.helmet and (helmets := self.inventory.items["helmets"]):
            self._swap(self.inventory.worn("helmets"), helmets[0] if self.after.helmet else None)

    def potions(self) -> None:
        if self.before.potions != self.after.potions:
            items = self.inventory.items["potions"]
            self._recount(items, {item.id: max(item.quantity or 0, 0) for item in items}, self.after.potions)

    def slots(self) -> None:
        layout, count = self.inventory.layout, self.inventory.actor.count
        if not layout.slots_stored or self.before.slots == self.after.slots:
            return
        wanted = dict.fromkeys(layout.slots, 0) | dict(zip(layout.slots, self.after.slots, strict=False))
        if 0 < (level := count(layout.pact.level)) <= len(layout.slots):
            # Pact slots come back sooner, so they are spent first. They are also the first to be given back.
            path, left = layout.slots[level - 1], layout.pact.left
            wanted[left] = min(max(wanted[path] - count(path), 0), count(layout.pact.most))
            wanted[path] -= wanted[left]
        for path, slots in wanted.items():
            self._add(VALUE, path, self.inventory.values.get(path), slots)

    def memorised(self) -> None:
        """A spell that is cast leaves the sheet's own count or list, and a rest puts it back."""
        if self.before.prepared == self.after.prepared:
            return
        layout, waiting = self.inventory.layout, list(self.inventory.items["spells"])
        lists = spells.listed(self.inventory)
        for each in self.after.prepared:
            on_sheet = [item for item, _ in spells.memorised(self.inventory) if item in waiting]
            item = next((item for item in (*on_sheet, *waiting) if spells.name_of(item) == each.name), None)
            if item and layout.spells.quantity:
                waiting.remove(item)
                self._set(item, layout.spells.quantity, each.left)
            elif item and each.level in lists:
                waiting.remove(item)
                others = [id for id in lists[each.level] if id != item.id]
                if len(lists[each.level]) - len(others) != each.left:
                    lists[each.level] = others + [item.id] * each.left
        for level, ids in lists.items():
            path = layout.slots[level - 1]
            self._add(VALUE, path.removeprefix(_SOURCE), self.inventory.values[path], list(ids))

    def wounds(self) -> None:
        if not (self.before.conditions or self.after.conditions):
            return
        change, mirrors = self.change, Mirrors(self.inventory)
        self.mirrored = mirrors.amounts(self.after, change.mirrored_after)
        # Sent for every wounded token, which puts back any effect that was deleted by hand.
        added = mirrors.adds(self.before, change.mirrored_before)
        adds = mirrors.adds(self.after, self.mirrored)
        after = effects_for(self.after, adds, self.setting)
        is_unchanged = (self.before.conditions, added) == (self.after.conditions, adds)
        before = after if is_unchanged else effects_for(self.before, added, self.setting)
        if before or after:
            self._add(EFFECTS, "", before, after, checked=False)
        was_dead, is_dead = ("dead" in conditions_of(token) for token in (self.before, self.after))
        if was_dead != is_dead:
            self._add(DEFEATED, "", was_dead, is_dead, checked=False)

    def _take_from_item(self, *fields: str) -> None:
        """The rules hand over a plain sword or shield. If the item is a better one, the item is right."""
        self.fields += [field for field in fields if getattr(self.after, field) == getattr(_PLAIN, field)]

    def _leave_with_item(self, *fields: str) -> None:
        """An undo puts back only what the rules changed, and so not what the other item brought with it."""
        self.fields += [
            field for field in fields if getattr(self.after, field) == getattr(self.before, field)
        ]

    def _recount(self, items: list[Item], counts: dict[str, int], total: int) -> dict[str, int] | None:
        """Takes from the items, or gives back what was taken. None if they cannot come to that total."""
        wanted, missing = {}, total - sum(counts.values())
        for item in items:
            gain = min(missing, item.lost) if missing > 0 else max(missing, -counts[item.id])
            wanted[item.id] = counts[item.id] + gain
            missing -= gain
        if missing:
            return None
        for item in items:
            if gain := wanted[item.id] - counts[item.id]:
                self._set(item, item.group.quantity, wanted[item.id])
                self._set(item, LOST, item.lost - gain)
        return wanted

    def _swap(self, old: Item | None, new: Item | None) -> None:
        for item in filter(None, (old, new)):
            self._equip(item, item is new)

    def _equip(self, item: Item, equipped: bool) -> None:
        self._set(item, item.group.equipped or WORN, equipped)

    def _set(self, item: Item, path: str, value: JsonValue) -> None:
        if path:
            self._add(ITEM, f"{item.id}.{path}", item.values.get(path), value)

    def _add(self, kind: str, key: str, expect: JsonValue, value: JsonValue, *, checked: bool = True) -> None:
        if expect != value or not checked:
            token = self.change.sheet.address
            self.operations.append(
                Operation(kind=kind, token=token, key=key, expect=expect, value=value, checked=checked)
            )
