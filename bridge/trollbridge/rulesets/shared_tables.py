"""Files of kind "tables": text to roll by hand, which every campaign gets without asking."""

from collections.abc import Iterable, Iterator, Mapping

from ..rules.model import Model
from ..rules.schema.tables import Table
from .files import Fault, refuse_any, validated
from .merging import Merge
from .rule_file import RuleFile
from .table_checks import layout_faults

_ADVICE = 'Replace kind = "tables" with a line such as extends = "trollsmyth", and pick this file in Set up.'


class _SharedTables(Model):
    tables: Mapping[str, Table]


def check_shared_tables(file: RuleFile, others: Iterable[RuleFile]) -> None:
    """They may name nothing that a rule set defines, so they can never break one."""
    beyond = [key for key in file.body if key != "tables"]
    refuse_any(
        file.path, [Fault(key, f"only tables belong in this kind of file. {_ADVICE}") for key in beyond]
    )
    merge = Merge({}, file.body)
    refuse_any(file.path, [*merge.faults, *_ids_in_use(file, others)])
    tables = validated(_SharedTables, merge.rules, file.path).tables
    refuse_any(file.path, [fault for id, table in tables.items() for fault in _faults(f"tables.{id}", table)])


def _ids_in_use(file: RuleFile, others: Iterable[RuleFile]) -> Iterator[Fault]:
    for other in others:
        for id, table in other.tables.items():
            if id in file.tables and isinstance(table, dict) and "dice" in table:
                yield Fault(f"tables.{id}", f"{other.path.name} has a table with this id. Give one another.")


def _faults(place: str, table: Table) -> Iterator[Fault]:
    if not table.is_text:
        yield Fault(place, f"triggers, facts and effects belong to a rule set. {_ADVICE}")
    yield from layout_faults(place, table)
