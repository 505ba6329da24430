"""The spells that a sheet says are memorised, for the systems that keep their slots that way."""

import re
from collections.abc import Iterator

from trollbridge.rules.token import Prepared

from .inventory import Inventory, Item

_LONGEST_NAME = 200
_NUMBERING = re.compile(r"^[A-Z]{1,3}[0-9]\.[0-9]+r? ")  # as in "MU1.11 Sleep", from OSE's compendium


def name_of(item: Item) -> str:
    return _NUMBERING.sub("", item.name)[:_LONGEST_NAME]


def memorised(inventory: Inventory) -> Iterator[tuple[Item, Prepared]]:
    group = inventory.layout.spells
    for item in inventory.items["spells"]:
        if group.quantity:
            left = item.count(group.quantity)
            counts = {
                item.count(group.level): (left, item.count(group.memorised) if group.memorised else left)
            }
        else:
            counts = {level: (ids.count(item.id),) * 2 for level, ids in listed(inventory).items()}
        for level, (left, most) in counts.items():
            if 1 <= level <= 9 and max(left, most) > 0:
                yield item, Prepared(name=name_of(item), level=level, left=max(left, 0), most=max(most, 0))


def listed(inventory: Inventory) -> dict[int, list[str]]:
    """The ids of the items in each level's slots."""
    lists = enumerate(map(inventory.values.get, inventory.layout.slots), 1)
    return {level: list(map(str, ids)) for level, ids in lists if isinstance(ids, list)}
