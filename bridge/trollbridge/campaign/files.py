"""What the journal and the list of campaigns do alike when the disk lets them down."""

from datetime import datetime
from pathlib import Path

from ..errors import TrollbridgeError

DAMAGED = ".damaged-"


class StorageError(TrollbridgeError):
    """The data folder cannot be used as it is."""


def cannot_write(path: Path, cause: Exception) -> StorageError:
    return StorageError(
        f"The bridge cannot write to {path.parent} ({cause}). If that disk is full, free some space, "
        "then carry on: nothing that was applied is lost."
    )


def damaged(path: Path) -> StorageError:
    return StorageError(
        f"{path} is damaged. The bridge will set it aside when it meets the damage, and play will go on: "
        "tokens keep their wounds. To keep the log and undo too, restore the file from a backup."
    )


def too_new(path: Path) -> StorageError:
    return StorageError(f"{path} was written by a newer Trollbridge. Update Trollbridge to use it.")


def set_aside(path: Path) -> Path:
    """Renames a damaged file, along with any that SQLite keeps beside it."""
    aside = path.with_name(f"{path.name}{DAMAGED}{datetime.now():%Y%m%d-%H%M%S-%f}")
    for ending in ("-wal", "-shm", ""):
        part = path.with_name(path.name + ending)
        if part.exists():
            part.rename(aside.with_name(aside.name + ending))
    return aside
