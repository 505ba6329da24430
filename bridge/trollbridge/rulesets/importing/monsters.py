"""Puts pasted stat blocks into the rules folder."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomli_w

from ...errors import Refusal
from ...rules.names import slug
from ...statblocks import StatBlock, find_stat_blocks
from ..files import MAX_FILE_BYTES, read_toml
from ..folder import SCHEMA_LINE, write_new
from ..library import Library
from ..rule_file import FORMAT

_HEAD = f"""\
{SCHEMA_LINE}
# In the rules folder, these monsters are offered by Set up token in every campaign.
format = {FORMAT}
kind = "monsters"

"""


class Saved(NamedTuple):
    path: Path
    names: list[str]
    left_out: list[str]  # a sentence for each


def save_monsters(blocks: Sequence[StatBlock], library: Library, name: str = "") -> Saved:
    """In a new file. `name` is for a lone block. One that has been saved before stays as it is."""
    if library.rules_dir is None:
        raise Refusal("There is no rules folder to save monsters in. Start the bridge with --rules.")
    library.reload()
    files = (file.path for file in library.snapshot.own.values() if file.kind == "monsters")
    homes = {id: path.name for path in files for id in read_toml(path).get("monsters", {})}
    monsters: dict[str, dict[str, str]] = {}
    left_out = []
    for block in blocks:
        title = ((name if len(blocks) == 1 else "") or block.name or "")[:100]
        id = slug(title)
        if not id:
            left_out.append("One has no name. Put its name on the line above it.")
        elif id in homes or id in monsters:
            left_out.append(
                f"There is a {title} in {homes.get(id, 'this text')} already. Rename one of them."
            )
        elif not _reads_alike(block):
            left_out.append(f"{title} would not read the same by itself. Tidy its text, and paste it alone.")
        else:
            monsters[id] = {"name": title, "statblock": block.source}
    if not monsters:
        raise Refusal(f"Nothing was saved. {' '.join(left_out[:5])}")
    text = _HEAD + tomli_w.dumps({"monsters": monsters}, multiline_strings=True)
    if len(text.encode()) > MAX_FILE_BYTES:
        raise Refusal(f"A rule file can hold {MAX_FILE_BYTES:,} bytes. Save fewer monsters at a time.")
    stem, taken = next(iter(monsters)) if len(monsters) == 1 else "monsters", library.ids_in_use()
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    path = write_new(library.rules_dir, next(id for id in ids if id not in taken), text)
    library.reload()
    return Saved(path, [each["name"] for each in monsters.values()], left_out)


def _reads_alike(block: StatBlock) -> bool:
    def numbers(each: StatBlock) -> object:
        return (
            each.armour,
            each.hd,
            each.hp[:1],
            each.routines,
            each.harmed_only_by,
            each.immune,
            each.resistant,
        )

    return [numbers(again) for again in find_stat_blocks(block.source)] == [numbers(block)]
