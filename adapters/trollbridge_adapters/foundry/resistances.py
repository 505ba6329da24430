"""A sheet's resistances, immunities and vulnerabilities, in the words that a token keeps them in."""

from trollbridge.rules.damage_types import ALL
from trollbridge.rules.names import slug

from .inventory import Inventory
from .layout import Resistance


def resistances(inventory: Inventory) -> dict[str, object]:
    return {field: _in_words(inventory, paths) for field, paths in inventory.layout.resistances.items()}


def _in_words(inventory: Inventory, paths: Resistance) -> str:
    """Such as "cold; slashing unless magical". Nothing gets past any but the physical types."""
    layout = inventory.layout
    types = sorted(map(slug, inventory.listed(paths.types)))
    unless = [word for key, word in layout.bypasses.items() if key in inventory.listed(paths.bypasses)]
    if not unless:
        return ", ".join(types)
    if ALL in types:
        types = sorted(inventory.rules.damage_types)
    always = ", ".join(name for name in types if name not in layout.physical)
    physical = ", ".join(name for name in types if name in layout.physical)
    return "; ".join(filter(None, (always, physical and f"{physical} unless {' or '.join(unless)}")))
