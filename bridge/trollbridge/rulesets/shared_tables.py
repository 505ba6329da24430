"""Files of kind "tables": text to roll by hand, which every campaign gets without asking."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..rules.model import Model
from ..rules.schema.tables import Table
from .files import Fault, refuse_any, validated
from .merging import Merge
from .rule_file import RuleFile
from .table_checks import layout_faults

_ADVICE = 'Replace kind = "tables" with a line such as extends = "trollsmyth", and pick this file in Set up.'


class _SharedTables(Model):
    tables: Mapping[str, Table]


def check_shared_tables(file: RuleFile) -> None:
    """They may name nothing that a rule set defines, so they can never break one."""
    beyond = [key for key in file.body if key != "tables"]
    refuse_any(
        file.path, [Fault(key, f"only tables belong in this kind of file. {_ADVICE}") for key in beyond]
    )
    merge = Merge({}, file.body)
    refuse_any(file.path, merge.faults)
    tables = validated(_SharedTables, merge.rules, file.path).tables
    refuse_any(file.path, [fault for id, table in tables.items() for fault in _faults(f"tables.{id}", table)])


def by_seniority(files: Sequence[RuleFile], in_use: Container[Path]) -> list[RuleFile]:
    """Of two with the same table, the first keeps it: an original before its copy, then the one in use.

    However a sync tool or a file manager names a copy, the original's name is part of it.
    """

    def rank(file: RuleFile) -> tuple[int, bool]:
        originals = [other for other in files if other.id in file.id and other.tables.keys() & file.tables]
        return len(originals), file.path not in in_use

    return sorted(files, key=rank)


def table_owners(files: Iterable[RuleFile]) -> dict[str, Path]:
    """The file that makes each table, by the table's id."""
    return {
        id: file.path
        for file in files
        for id, table in file.tables.items()
        if isinstance(table, dict) and "dice" in table
    }


def refuse_ids_in_use(file: RuleFile, owners: Mapping[str, Path]) -> None:
    advice = "If this file is only a copy, delete it. If not, give one of the tables another id."
    taken = [id for id in file.tables if id in owners]
    refuse_any(
        file.path,
        [Fault(f"tables.{id}", f"{owners[id].name} has a table with this id. {advice}") for id in taken],
    )


def _faults(place: str, table: Table) -> Iterator[Fault]:
    if not table.is_text:
        yield Fault(place, f"triggers, facts and effects belong to a rule set. {_ADVICE}")
    yield from layout_faults(place, table)
