"""Where the bridge keeps its files, and the lock that keeps a second bridge out of them."""

import sqlite3
from pathlib import Path

from platformdirs import user_data_path

from ..campaign.files import StorageError, cannot_write

LOCK = "bridge.lock"


class InUse(StorageError):
    pass


def default_data_dir() -> Path:
    return user_data_path("Trollbridge", appauthor=False)


def default_rules_dir(data_dir: Path) -> Path:
    return data_dir / "rules"


def lock(data_dir: Path) -> sqlite3.Connection:
    """Held until it is closed. SQLite's locks work on every system, and end with their process."""
    path = data_dir / LOCK
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise cannot_write(path, error) from error
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse(
                f"Another bridge is already running on {data_dir}. Use that one, or close its window first."
            ) from None
        raise cannot_write(path, error) from error
    return connection
