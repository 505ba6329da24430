"""What the journal and the list of campaigns do alike when the disk lets them down."""

import errno
import os
import sqlite3
from datetime import datetime
from pathlib import Path

from ..errors import TrollbridgeError

DAMAGED = ".damaged-"

_DENIED_CODES = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
_DENIED_NUMBERS = (errno.EACCES, errno.EPERM, errno.EROFS)
_FULL_NUMBERS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class StorageError(TrollbridgeError):
    """The data folder cannot be used as it is."""


def cannot_write(path: Path, cause: Exception) -> StorageError:
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    number = getattr(cause, "errno", 0)
    reason = getattr(cause, "strerror", "") or cause
    is_denied = code in _DENIED_CODES or number in _DENIED_NUMBERS
    # Windows denies access to a file that is open elsewhere, just as it does to a protected one.
    if code == sqlite3.SQLITE_BUSY or (is_denied and os.name == "nt" and os.access(path, os.W_OK)):
        return StorageError(
            f"Another program has {path} open, or protects it ({reason}). Close that program, or have your "
            "backup, sync or antivirus tool leave the folder alone."
        )
    if is_denied:
        advice = "It or its folder is read-only, or out of reach. Allow writing there, or use --data."
    elif code == sqlite3.SQLITE_FULL or number in _FULL_NUMBERS:
        advice = "That disk is full: free some space."
    elif code == sqlite3.SQLITE_IOERR:  # which is also what SQLite calls a quota that is used up
        advice = "Check that the disk is connected. If it is full, free some space."
    else:
        advice = "Check that its folder is there, and that its disk is connected."
    return StorageError(f"The bridge cannot write {path} ({reason}). {advice}")


def damaged(path: Path) -> StorageError:
    return StorageError(
        f"{path} is damaged. The bridge will set it aside when it meets the damage, and play will go on: "
        "tokens keep their wounds. To keep the log and undo too, restore the file from a backup."
    )


def missing(path: Path) -> StorageError:
    return StorageError(
        f"{path} is missing or empty. To keep the log and undo, restore it from a backup before you play. "
        "Otherwise the bridge begins a new one, and tokens keep their wounds."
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
