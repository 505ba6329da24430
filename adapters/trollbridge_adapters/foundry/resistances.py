"""What a sheet resists, is immune or vulnerable to, or takes more or less of, in a token's words."""

import re
from collections.abc import Iterable, Iterator

from trollbridge.rules.damage_types import ALL
from trollbridge.rules.names import slug

from .inventory import Inventory
from .layout import Resistance

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")


def resistances(inventory: Inventory) -> dict[str, object]:
    layout = inventory.layout
    fields: dict[str, object] = {}
    in_words = []
    for field, paths in layout.resistances.items():
        groups = _groups(inventory, paths, inventory.actor.listed(paths.types))
        fields[field] = _joined([*groups, ", ".join(_conditions(inventory, paths))])
        if custom := str(inventory.values.get(paths.custom) or "").strip():
            in_words.append(f"{field}: {custom}")
    if layout.damage_changes:
        changes: list[str] = []
        for name, amount in _amounts(inventory, layout.damage_changes):
            if _WHOLE_NUMBER.fullmatch(amount):
                changes += _groups(inventory, layout.damage_changes, [name], f" {int(amount):+}")
            else:
                in_words.append(f"{slug(name)} damage changes by {amount}")
        fields["damage_changes"] = _joined(changes)
    return fields | ({"special_defence": _joined(in_words)} if in_words else {})


def _groups(inventory: Inventory, paths: Resistance, names: list[str], change: str = "") -> Iterator[str]:
    """Such as "cold" and "slashing unless magical". Nothing gets past any but the physical types."""
    layout, types = inventory.layout, sorted(map(slug, names))
    unless = [word for key, word in layout.bypasses.items() if key in inventory.actor.listed(paths.bypasses)]
    if unless and ALL in types:
        types = sorted(inventory.rules.damage_types)
    physical = [name for name in types if unless and name in layout.physical]
    if always := [name for name in types if name not in physical]:
        yield ", ".join(always) + change
    if physical:
        yield f"{', '.join(physical)}{change} unless {' or '.join(unless)}"


def _conditions(inventory: Inventory, paths: Resistance) -> list[str]:
    listed = set(inventory.actor.listed(paths.conditions))
    return [name for name, icons in inventory.setting.profile.icons.items() if not listed.isdisjoint(icons)]


def _amounts(inventory: Inventory, paths: Resistance) -> list[tuple[str, str]]:
    amounts = inventory.values.get(paths.types) or {}
    if not isinstance(amounts, dict):
        raise inventory.actor.unreadable(paths.types)
    spelt = ((name, str(amount or "").replace(" ", "")) for name, amount in amounts.items())
    return [(name, amount) for name, amount in spelt if amount]


def _joined(parts: Iterable[str]) -> str:
    return "; ".join(filter(None, parts))
