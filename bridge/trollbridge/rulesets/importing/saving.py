"""Puts an imported table into the rules folder."""

from itertools import count
from pathlib import Path

from ...errors import Refusal
from ..files import FileError, read_toml
from ..folder import write_new
from ..library import Library
from .table import ImportedTable


def save_table(table: ImportedTable, library: Library, *, replace: bool = False) -> Path:
    """Every rule set of the library then has the table. One of the same name is kept, unless `replace`."""
    if library.rules_dir is None:
        raise Refusal("There is no rules folder to save the table in. Start the bridge with --rules.")
    library.reload()
    saved = saved_tables(library)
    if replace and (path := saved.get(table.name.casefold())):
        _write_over(path, table.as_toml(path.stem))
    else:
        names = (table.name if number == 1 else f"{table.name} {number}" for number in count(1))
        id, name = free_id(table, library), next(name for name in names if name.casefold() not in saved)
        path = write_new(library.rules_dir, id, table._replace(name=name).as_toml(id))
    library.reload()
    return path


def saved_tables(library: Library) -> dict[str, Path]:
    """The files that hold one table and no more, as an import leaves them, by its name in small letters."""
    paths = (file.path for file in library.snapshot.own.values() if file.kind == "tables")
    return {
        tables[path.stem].get("name", path.stem).casefold(): path
        for path in paths
        if list(tables := read_toml(path).get("tables", {})) == [path.stem]
    }


def _write_over(path: Path, text: str) -> None:
    try:
        path.with_suffix(".new").write_text(text, "utf-8")
        path.replace(path.with_suffix(".old"))  # the way back
        path.with_suffix(".new").replace(path)
    except OSError as error:
        raise FileError(path, "", f"it cannot be written ({error.strerror}). Check the folder.") from error


def free_id(table: ImportedTable, library: Library) -> str:
    taken = library.ids_in_use()
    ids = (table.id if number == 1 else f"{table.id}-{number}" for number in count(1))
    return next(id for id in ids if id not in taken)
