"""Puts an imported table into the rules folder."""

from itertools import count
from pathlib import Path

from ...errors import Refusal
from ..folder import write_new
from ..library import Library
from .table import ImportedTable


def save_table(table: ImportedTable, library: Library) -> Path:
    """Writes a new file, named after the table's id. Every rule set of the library then has the table."""
    if library.rules_dir is None:
        raise Refusal("There is no rules folder to save the table in. Start the bridge with --rules.")
    library.reload()
    id = free_id(table, library)
    path = write_new(library.rules_dir, id, table.as_toml(id))
    library.reload()
    return path


def free_id(table: ImportedTable, library: Library) -> str:
    taken = library.ids_in_use()
    ids = (table.id if number == 1 else f"{table.id}-{number}" for number in count(1))
    return next(id for id in ids if id not in taken)
