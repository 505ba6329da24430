"""Files of kind "monsters": stat blocks that Set up token offers in every campaign."""

from collections.abc import Mapping

from ..rules.model import Model
from ..rules.names import suggestion
from ..rules.schema.definitions import Monster
from .files import Fault, refuse_any, validated
from .merging import Merge
from .rule_file import RuleFile
from .shipped_files import shipped_part


class _SharedMonsters(Model):
    monsters: Mapping[str, Monster]


def check_shared_monsters(file: RuleFile) -> None:
    """They may name only the tags that every game has, so they can never break one."""
    beyond = [key for key in file.body if key != "monsters"]
    refuse_any(file.path, [Fault(key, "only monsters belong in this kind of file.") for key in beyond])
    merge = Merge({}, file.body)
    refuse_any(file.path, merge.faults)
    tags = shipped_part("monsters/powers").body["tags"]
    faults = [
        Fault(f"monsters.{id}.tags", f'there is no tag "{tag}". {suggestion(tag, tags)}')
        for id, monster in validated(_SharedMonsters, merge.rules, file.path).monsters.items()
        for tag in monster.tags
        if tag not in tags
    ]
    refuse_any(file.path, faults)
